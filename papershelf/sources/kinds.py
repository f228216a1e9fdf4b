"""What each format calls a kind of paper."""

import functools
import re

from papershelf.core.model import Kind

# In lower case and without punctuation.
_WORDS: dict[Kind, str] = {
    "article": "article articlejournal journalarticle jour ejour review letter journal "
    "researcharticle journals manuscripts journalarticles journalpaper journalelectronic",
    "conference": "conference inproceedings paperconference proceedingsarticle conferencepaper "
    "conf cpaper conferenceproceedings proceedingspaper conferences conferenceandworkshoppapers",
    "preprint": "preprint postedcontent unpublished unpb manuscript manscpt workingpaper",
    "book": "book monograph editedbook ebook mvbook collection mvcollection books "
    "edbook editorship bookwhole bookedited",
    "chapter": "chapter incollection inbook bookchapter booksection chap bookinbook "
    "partsinbooksorcollections",
    "thesis": "thesis phdthesis mastersthesis dissertation thes dissertationthesis",
    "report": "report techreport rprt technicalreport",
}
_KINDS = {word: kind for kind, words in _WORDS.items() for word in words.split()}
# BibTeX's entry types, and the keys that biblatex allows in `type`.
GENRES = {
    "phdthesis": "PhD thesis",
    "mastersthesis": "Master's thesis",
    "mathesis": "Master's thesis",
    "candthesis": "Candidate thesis",
    "resreport": "Research report",
    "techreport": "",
    "thesis": "",
}


@functools.lru_cache(256)
def kind_named(written: str) -> Kind:
    return _KINDS.get(re.sub("[^a-z]", "", written.lower()), "")
