"""What links are called: by a key such as `url_slides`, or by the words that a list shows."""

import functools
import re

from papershelf.core.links import is_code, is_placeholder

# What al-folio, Hugo Blox, academicpages, OpenReview and people's tables call each kind of link.
_KEYS = {
    "PDF": "pdf paperpdf fulltext",
    "Paper": "paper",
    "HTML": "html",
    "Preprint": "preprint",
    "arXiv": "arxiv",
    "DOI": "doi",
    "Code": "code github gitlab repo repository software sourcecode codes githubrepo",
    "Slides": "slides slide presentation ppt",
    "Poster": "poster",
    "Video": "video youtube recording spotlightvideo fullpresentationvideo",
    "Talk": "talk oral",
    "Supplement": "supp supplement supplementary supplemental supplementarymaterial appendix "
    "supplementarymaterials supplementalmaterial supplementalinformation supplementaryinformation",
    "Data": "data dataset datasets",
    "Website": "website site web webpage page project projectpage projectwebsite projectsite",
    "Blog": "blog blogpost",
    "Demo": "demo",
    "Hugging Face": "huggingface",
}
_PLACES = {name.lower(): name for name in ("Journal", "Book", "bioRxiv", "medRxiv", "OpenReview")}
"""As keys, these hold a link only if they say so, like `url_journal`."""
_LABELS = {key: label for label, keys in _KEYS.items() for key in keys.split()}
# Words that name a link where they are shown on one, but that as keys hold other things.
_OF_PAPER = (
    r"papers?|pdf|abs|abstract|arxiv|preprint|doi|openreview|proceedings|publication|article|book"
    r"|html|e?print|(?:bio|med|chem|tech)rxiv|report|thesis|journal|pubmed|论文\w*"
)
_OF_OTHERS = (
    r"links?|url|here|git|source|implementation|official|unofficial|pytorch|tensorflow|torch|keras"
    r"|jax|caffe|matlab|python|homepage|home|videos|post|models?|weights|checkpoints?|hf"
    r"|hugging ?face|colab|notebook|bib|bibtex|cite|citations?|notes?|summary|review|leaderboard"
    r"|benchmark|docs?|twitter|tweet|download|stars?|version|full|text|author|and|tech|technical"
    r"|代码\w*|主页|项目\w*|解读|数据集|视频|链接"
)
_WORDS = re.compile(
    rf"(?:(?:{'|'.join(_LABELS)}|{_OF_PAPER}|{_OF_OTHERS}|v?\d+)\b[\W_]*){{1,4}}", re.I
)
_PAPER_WORD = re.compile(rf"\b(?:{_OF_PAPER})\b", re.I)
_VAGUE = re.compile(r"(?:github |repo )*stars?|official|link|here|url|\d*", re.I)
_SPELLINGS = {name.lower(): name for name in ("PDF", "DOI", "HTML", "arXiv", "BibTeX", "GitHub")}
ADDRESS = re.compile(r"\W*(?:https?://|www\.|github\.com/|(?:doi: ?)?10\.\d{4}|arxiv: ?\d)", re.I)


@functools.lru_cache(1024)
def label_of(key: str) -> str:
    """The label of the link that a key such as `url_slides` holds, if it is known to hold one."""
    name = re.sub(r"(?<=.)[(\[].*|[^a-z]", "", key.lower())
    name, is_link = re.subn("^(url|link(to)?)|(url|link)s?$", "", name)
    return _LABELS.get(name) or (_PLACES.get(name, "") if is_link else "")


@functools.lru_cache(1024)
def words_of(shown: str) -> str:
    """A label without its brackets and emoji."""
    words = re.search(r"[^\W_](?:.*(?:[^\W_]|[)）+]))?", shown[:200])
    return "" if not words else words[0] if "(" in words[0] else words[0].rstrip(")")


@functools.lru_cache(1024)
def names_a_link(shown: str) -> bool:
    """Whether words only say what a link leads to, as "official code" does."""
    words = re.sub(r" ?\([^()]*\)$", "", words_of(shown))
    return bool(_WORDS.fullmatch(words)) or is_placeholder(words)


def names_the_paper(label: str) -> bool:
    return bool(_PAPER_WORD.search(label)) and len(re.findall(r"\w+", label)) <= 3


def label_shown(shown: str, url: str) -> str:
    """The label for a link's button; none where the words that it shows say nothing."""
    words = "" if ADDRESS.match(shown) else words_of(shown)
    if _VAGUE.fullmatch(words):
        return "Code" if is_code(url) else ""
    return _SPELLINGS.get(words, words.capitalize()) if words.islower() else words
