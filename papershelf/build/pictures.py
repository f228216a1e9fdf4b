"""What must be known of a picture before it is published."""

from pathlib import Path
from xml.etree import ElementTree

PICTURES = (".avif", ".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp")
SVG = "{http://www.w3.org/2000/svg}"
ACTIVE_ELEMENTS = {f"{SVG}{name}" for name in ("script", "foreignObject", "set", "animate")}


def picture_size(path: Path) -> tuple[int, int] | None:
    """Its width and height as a browser shows it."""
    import imagesize

    try:
        with path.open("rb") as file:
            width, height = imagesize.get(file)
    except (OSError, ValueError):
        return None
    return (round(width), round(height)) if min(width, height) >= 1 else None


def is_inert(path: Path) -> bool:
    """Opened by itself, an SVG is a page of the site, and so must hold nothing that can run."""
    if path.suffix.lower() != ".svg":
        return True
    try:
        nodes = [node for _, node in ElementTree.iterparse(path, ("start", "pi"))]
    except (OSError, ElementTree.ParseError):
        return False
    return not any(map(_is_active, nodes))


def _is_active(node: ElementTree.Element) -> bool:
    if not isinstance(node.tag, str) or node.tag in ACTIVE_ELEMENTS or "/xhtml}" in node.tag:
        return True
    return any(
        name.startswith("on")
        or (name.endswith("href") and not value.startswith(("#", "data:image/", "https://")))
        for name, value in node.items()
    )
