"""`[phrases]`: a key that is an English phrase replaces that one, and any other key is replaced
wherever it stands in the phrases that the site shows."""

import difflib
import re

from msgspec.structs import replace

from papershelf.core.config import Config
from papershelf.core.problems import error
from papershelf.core.wording import Wording
from papershelf.languages.translations import Phrases, check_placeholders, english_phrases

_SPACED_LETTER = r"[^\W\u2e80-\U0003ffff]"
"""Chinese and Japanese words have no edges to look for."""


def reworded(wording: Wording, config: Config) -> Wording:
    if not config.phrases:
        return wording
    english = english_phrases()
    shown = english | wording.phrases
    whole: Phrases = {}
    words: dict[str, str] = {}
    for key, new in config.phrases.items():
        forms, where = (new,) if isinstance(new, str) else new, config.locate("phrases", key)
        check_placeholders([key], forms, where)
        if len(forms) != 1 and (not forms or len(english.get(key, ())) < 2):
            raise error(where, f"`{key}` has no plural forms", "give one text, not a list")
        if key in english and len(forms) < min(len(shown[key]), 2):
            raise error(where, f"`{key}` has plural forms", "give a list, the singular first")
        if key in english:
            whole[key] = forms
        elif any(_pattern([key]).search(form) for own in shown.values() for form in own):
            words |= {_capitalised(key): _capitalised(forms[0]), key: forms[0]}
        elif translation := wording.phrases.get(_capitalised(key)):
            # `papers` stands for the site's own word, which the heading "Papers" shows.
            words |= {translation[0].lower(): forms[0], translation[0]: _capitalised(forms[0])}
        else:
            close = difflib.get_close_matches(key, english, n=1)
            remedy = f"did you mean `{close[0]}`?" if close else "copy the words from a page"
            raise error(where, f"none of the site's phrases has `{key}`", remedy)
    if words:
        pattern = _pattern(list(words))
        for key, own in shown.items():
            forms = tuple(pattern.sub(lambda found: words[found[0]], form) for form in own)
            if forms != own:
                whole.setdefault(key, forms)
    return replace(wording, phrases=wording.phrases | whole)


def _pattern(keys: list[str]) -> re.Pattern[str]:
    """Whole words, the longest first, but not a placeholder's name."""
    spellings = sorted({*keys, *map(_capitalised, keys)}, key=len, reverse=True)
    either = "|".join(map(re.escape, spellings))
    return re.compile(rf"(?<!{_SPACED_LETTER})(?<!\{{)(?:{either})(?!{_SPACED_LETTER})")


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
