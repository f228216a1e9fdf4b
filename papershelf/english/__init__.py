"""What titles, topics and search know of English.

The lexicon gives a word's part of speech and its statistics in a corpus of papers. The stemmer
brings the forms of a word together. The acronym finder pairs each acronym that a text defines with
its long form. The sentence splitter finds where sentences end, and which one says what a paper
does. Chunks are what lies between the spaces of a paper's text.
"""
