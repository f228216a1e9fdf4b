"""Every path of the site, from its root. A page's path ends with a slash."""

PAPERS = "papers/"
TOPICS = "topics/"


def paper(id_: str) -> str:
    return f"{PAPERS}{id_}/"


def topic(slug: str) -> str:
    return f"{TOPICS}{slug}/"
