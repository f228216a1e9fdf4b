"""lunr.py's stemmer, brought into line with the one in lunr.js.

As they come, the two disagree on one word in a hundred, and such a word is never found.
"""

import re

from lunr.stemmer import PorterStemmer

# No suffix ends in another letter. Left out is what the two stemmers still read differently: a run
# of y's, and a word that is all suffix.
STEMMABLE = r"^(?!.*yy|(?:ies|sses|eeds?)$)[a-z0-9]{2,40}(?:[cdeilmrstuy]|ng|on)$"
_is_stemmable = re.compile(STEMMABLE).match


class _Stemmer(PorterStemmer):  # type: ignore[misc]
    b: str

    def step1c(self) -> None:
        """A final y becomes i after a consonant: `try` and `tries` meet, and `key` stays."""
        if self.k > 1 and self.b[self.k] == "y" and self.b[self.k - 1] not in "aeiou":
            self.b = self.b[: self.k] + "i"


def stem(word: str) -> str:
    return _Stemmer().stem(word) if _is_stemmable(word) else word
