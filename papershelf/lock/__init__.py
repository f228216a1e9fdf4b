"""papershelf.lock: what a catalog remembers between builds, so that its addresses and topics last.

An *address* is the path of a page: a paper's, or that of a *list* of papers, such as an author's or
a topic's. The lock knows the *owner* of every address that there ever was, and gives it to no
other. An address whose owner is no longer there redirects to its *heir*, the page that has most of
its papers. When none of its papers has a page, it is *sealed*: the lock still knows its owner
again, but holds nothing of it that can be read.

| `entries` | The values that are stored |
| `file` | Reads and writes them, and joins the two sides of a conflict in git |
| `migration` | Brings formats 1 and 2 up to date |
| `lists` | Gives each list its address, and finds heirs |
| `sealing` | Seals and opens the entries of papers |
| `changes` | Compares two locks |
"""
