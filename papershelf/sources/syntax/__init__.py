"""Cuts a file's text into objects: keys, and under them strings, lists and more objects.

Nothing here knows what a key means. A key that starts with `#` is not the file's own, but
something that the syntax knows, such as an XML element's line or a page's body.
"""
