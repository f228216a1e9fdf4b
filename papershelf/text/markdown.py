"""Text as Markdown that shows the same, on GitHub and in any CommonMark renderer."""

import re

from papershelf.text.rich import Mark, Text

_SPECIAL = re.compile(r"[\\`*_\[\]<>|~$#]|&(?=#?\w+;)|^[-+=]|(?:(?<=^\d)|(?<=^\d{4}))[.)]")
_SPECIAL_IN_FORMULA = re.compile(r"[\[\]<*|~&]|\\[^A-Za-z]|[^A-Za-z0-9]_|_[^A-Za-z0-9]")


def escape_markdown(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


def markdown_address(url: str) -> str:
    """For the brackets of a link."""
    url = re.sub(r"[<>\\\s]", lambda sign: f"%{ord(sign[0]):02X}", url)
    url = re.sub(r"&(?=#?\w+;)", "&amp;", url)
    return f"<{url}>" if "(" in url or ")" in url else url


def as_markdown(text: Text) -> str:
    """Without links or bold, for use inside both."""
    return text.view(escape_markdown, _marked)


def _marked(mark: Mark, plain: str, inner: str) -> str:
    if mark.kind == "math" and "`" not in plain and "<!--" not in plain:
        # GitHub's $`...`$ keeps Markdown out of a formula, and is code to other renderers.
        dollars = "$$" if plain.startswith("$$") else "$"
        tex = plain[len(dollars) : -len(dollars)]
        return f"{dollars}`{tex}`{dollars}" if _SPECIAL_IN_FORMULA.search(tex) else plain
    # Stars would be emphasis only beside the right characters.
    is_tag = mark.kind in ("em", "code", "sub", "sup")
    return f"<{mark.kind}>{inner}</{mark.kind}>" if is_tag else inner
