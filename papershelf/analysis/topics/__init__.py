"""Files each paper under a few topics.

The owner's topics come from the sources' headings, `[[topics]]` tables and pins (`tree`, `rules`).
Found topics come from a fit to the papers' text, and the lock keeps them until the next (`state`).

A found topic's name is one to three phrases. A phrase has a merit as a name (`names`), and a fit to
each paper that has its words (`evidence`). Names are selected first (`selection`), and papers are
then filed under those that they bear out (`fitting`), so a topic cannot grow past its name.
"""
