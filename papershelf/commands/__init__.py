"""The commands that do more than run the pipeline once. None imports another.

`add` fetches papers, `check` reads a built site, `init` makes a catalog and `serve` previews one.
They return or yield what they have to say, and `cli.py` prints it.
"""
