"""An address behind a library's proxy fails for outsiders, and names its owner's university."""

import re
from urllib.parse import unquote

_SIGNS = ("proxy", "ezp", "lib", "oclc", "url=")
_GENERIC = "com|org|net|gov|edu|info|io"
_PROXY = r"(?:[\w-]+\.idm\.oclc\.org|(?:[\w-]*proxy|ezp)[\w-]*(?:\.[\w-]+){2,})"
_LIBRARY = rf"(?:[\w-]+\.)*(?:{_PROXY}|lib(?:rary|raries)?(?:\.[\w-]+){{2,}})"
_LOGIN = re.compile(
    r"https?://(?:[^/]*(?:proxy|ezp|lib|\.oclc\.org)[^/]*/login|go\.openathens\.net/redirector/[^?]+)"
    r"\?(?:[^&]*&)*?q?url=(https?(?:://.+|%3A%2F%2F[^&]+))",
    re.I,
)
_REWRITTEN = re.compile(
    r"(https?://)(?:0-)?(?:"
    # For https, a proxy writes the publisher's dots as hyphens.
    rf"(?!www-\w+\.)([\w-]+-(?:{_GENERIC}|[a-z]{{2}}))\.(?:[\w-]+\.)?{_PROXY}"
    rf"|(?!www-\w+\.)([\w-]+-(?:com|org))\.{_LIBRARY}"
    rf"|(?!www\.\w+\.{_PROXY})([\w.-]+?\.(?:{_GENERIC}|[a-z]{{2}}))\.{_PROXY}"
    rf"|([\w.-]+?\.(?:com|org))\.{_LIBRARY}"
    r")(?::\d+)?(?=[/?#]|$)",
    re.I,
)


def without_proxy(url: str) -> str:
    """The publisher's own address."""
    if not any(sign in url for sign in _SIGNS):
        return url
    if login := _LOGIN.match(url):
        url = login[1] if "://" in login[1] else unquote(login[1])
    if not (found := _REWRITTEN.match(url[:300])):
        return url
    hyphenated = (found[2] or found[3] or "").replace("-", ".").replace("..", "-")
    return found[1] + (hyphenated or found[4] or found[5]) + url[found.end() :]
