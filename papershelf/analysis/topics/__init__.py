"""Files each paper under the topics that are true of it.

The owner's topics come from the sources' headings, `[[topics]]` tables and pins (`tree`, `rules`).

Found topics are an index, as of a book. A concept is a phrase with its other spellings
(`concepts`). A paper is about it if it has the whole phrase in its title or keywords, or repeats
it in its abstract (`evidence`). A fit makes topics of the concepts that enough papers are about,
and nests them (`fitting`). The lock keeps them until the next fit (`state`).
"""
