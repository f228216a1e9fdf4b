"""One recogniser each for a byline, a date, an identifier, a venue and a link's label.

Every format uses them, so a name that reads rightly in BibTeX reads rightly in a table and in a
list. Each can *parse* a value that is known to be of its sort, and *find* one in running text.
They take strings and know nothing of entries or files.
"""
