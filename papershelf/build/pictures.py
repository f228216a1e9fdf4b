"""Pictures as the site publishes them: scaled down, and without the place where they were taken."""

import base64
import contextlib
import io
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING
from xml.etree import ElementTree

from msgspec import Struct

from papershelf.core.problems import Location, error

if TYPE_CHECKING:
    from PIL.Image import Image

PICTURES = (".avif", ".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp")
FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "AVIF")
PAGE_PIXELS, ROW_PIXELS = 1200, 320
"""The longest side: twice what the theme shows, for sharp screens."""
MOST_BYTES_UNSCALED = 500_000
DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError)
"""What Pillow's decoders and the XML parser raise."""

GPS_TAG = 0x8825
PLACE_IN_XMP = re.compile(rb"GPSL(at|ong)itude|photoshop:City|Iptc4xmp\w+:Location")
CITY_IN_IPTC = b"\x1c\x02\x5a"

SVG = "{http://www.w3.org/2000/svg}"
ACTIVE_ELEMENTS = {f"{SVG}{name}" for name in ("script", "foreignObject", "set", "animate")}
EMBEDDED = re.compile(rb"""data:image/(?:jpe?g|png|gif|webp|avif);base64,([^"')]+)""")
SVG_LENGTH = re.compile(r"\s*(\d+\.?\d*)\s*(px|pt|in|cm|mm|)\s*")
PIXELS_IN = {"": 1, "px": 1, "pt": 4 / 3, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}


class Version(Struct, frozen=True):
    content: bytes
    """Empty if the file itself will do."""
    suffix: str
    width: int
    height: int


class Scaled(Struct, frozen=True):
    for_page: Version
    for_row: Version


def scale(file: str, stamp: tuple[int, int] | None) -> Scaled | str:
    """Both versions of a picture, or why there are none. `stamp` keys the cached result."""
    from PIL.Image import DecompressionBombError, DecompressionBombWarning

    path = Path(file)
    try:
        content = path.read_bytes()
        return _scale_svg(content) if path.suffix.lower() == ".svg" else _scale(content)
    except (DecompressionBombError, DecompressionBombWarning):
        return "has far too many pixels to be shown"
    except DAMAGE:
        return "is damaged, or is not a picture"


def without_location(path: str, content: bytes) -> bytes:
    """Any file of the site. A picture that says where it was taken is saved afresh."""
    if path.lower().endswith(".svg"):
        return EMBEDDED.sub(lambda found: _cleared_address(path, found), content)
    return _cleared(path, content) if path.lower().endswith(PICTURES) else content


def _cleared(path: str, content: bytes) -> bytes:
    from PIL.Image import DecompressionBombError

    has_location = False
    try:
        with _opened(content, may_be_huge=True) as picture:
            has_location = _has_location(picture, content)
            return _saved_afresh(picture) if has_location else content
    except (*DAMAGE, DecompressionBombError):
        if not has_location:
            return content
    cause = "this picture says where it was taken, and is too damaged for that to be taken out"
    raise error(Location(path), cause, "save it again, or remove it")


@contextlib.contextmanager
def _opened(content: bytes, *, may_be_huge: bool = False) -> Iterator["Image"]:
    from PIL import Image  # Most catalogs have no pictures, and need not wait for it.

    with warnings.catch_warnings(action="ignore"):
        if not may_be_huge:
            warnings.simplefilter("error", Image.DecompressionBombWarning)
        with Image.open(io.BytesIO(content), formats=FORMATS) as picture:
            yield picture


def _scale(content: bytes) -> Scaled:
    with _opened(content) as picture:
        is_small = max(picture.size) <= PAGE_PIXELS and len(content) <= MOST_BYTES_UNSCALED
        is_kept = is_small or _is_animated(picture)
        large = _fitted(picture, PAGE_PIXELS)
        for_page = Version(b"" if is_kept else _saved(large, _format(picture)), "", *large.size)
        small = _fitted(large, ROW_PIXELS)
        return Scaled(for_page, Version(_saved(small, "WEBP"), ".webp", *small.size))


def _fitted(picture: "Image", pixels: int) -> "Image":
    """Upright, in plain colours, no longer than `pixels`, and with no metadata but its colours'."""
    from PIL import ImageOps

    picture.draft(None, (pixels, pixels))  # A JPEG is decoded much faster at a lower resolution.
    profile = picture.info.get("icc_profile") if picture.mode in ("RGB", "RGBA", "P") else None
    fitted = ImageOps.exif_transpose(picture)
    if fitted.mode.startswith("I"):  # Sixteen bits, which `convert` would clip to white.
        fitted = fitted.point(lambda grey: grey / 256)
    fitted = fitted.convert("RGBA" if fitted.has_transparency_data else "RGB")
    fitted.thumbnail((pixels, pixels))
    fitted.info = {"icc_profile": profile} if profile else {}
    return fitted


def _saved(picture: "Image", format_: str, quality: int = 82, **options: object) -> bytes:
    file = io.BytesIO()
    profile = picture.info.get("icc_profile")
    picture.save(file, format_, quality=quality, icc_profile=profile, **options)
    return file.getvalue()


def _saved_afresh(picture: "Image") -> bytes:
    if _is_animated(picture):
        return _saved(picture, _format(picture), 92, save_all=True, exif=b"", xmp=b"", comment=b"")
    return _saved(_fitted(picture, max(picture.size)), _format(picture), 92)


def _format(picture: "Image") -> str:
    """Phones save a JPEG together with its depth map, as an MPO."""
    return picture.format if picture.format in FORMATS else "JPEG"


def _is_animated(picture: "Image") -> bool:
    return _format(picture) != "JPEG" and getattr(picture, "is_animated", False)


def _has_location(picture: "Image", content: bytes) -> bool:
    exif = picture.getexif()  # This also reads the metadata that follows a PNG's pixels.
    return (
        GPS_TAG in exif
        or any(map(PLACE_IN_XMP.search, (content, picture.info.get("xmp", b""))))
        or CITY_IN_IPTC in picture.info.get("photoshop", {}).get(0x0404, b"")
    )


def _scale_svg(content: bytes) -> Scaled:
    """A drawing needs no scaling, but it may hold a photograph."""
    root = ElementTree.fromstring(content)
    lengths = [SVG_LENGTH.fullmatch(root.get(side, "")) for side in ("width", "height")]
    size = [float(length[1]) * PIXELS_IN[length[2]] for length in lengths if length]
    if len(size) < 2:
        size = list(map(float, root.get("viewBox", "0 0 300 150").replace(",", " ").split()[2:]))
    width, height = (max(round(min(side, 1e6)), 1) for side in size)

    def version(pixels: int) -> Version:
        def shrunk(found: re.Match[bytes]) -> bytes:
            with _opened(_embedded(found)) as picture:
                if max(picture.size) <= pixels:
                    return found[0]
                small = _saved(_fitted(picture, pixels), "WEBP")
            return b"data:image/webp;base64," + base64.b64encode(small)

        return Version(EMBEDDED.sub(shrunk, content), ".svg", width, height)

    return Scaled(version(PAGE_PIXELS), version(ROW_PIXELS))


def _embedded(found: re.Match[bytes]) -> bytes:
    # Editors break the lines, as character references, and some leave the padding out.
    return base64.b64decode(re.sub(rb"&#\w+;|%0[AD]", b"", found[1]) + b"==")


def _cleared_address(path: str, found: re.Match[bytes]) -> bytes:
    with contextlib.suppress(ValueError):  # No browser could show it either.
        photograph = _embedded(found)
        if (cleared := _cleared(path, photograph)) is not photograph:
            return found[0].removesuffix(found[1]) + base64.b64encode(cleared)
    return found[0]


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
