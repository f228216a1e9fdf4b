"""Static files, and the one stylesheet that every page loads."""

import colorsys
import re

from papershelf.core.config import Config
from papershelf.core.problems import Location, Problem, error
from papershelf.render.theme import BUILT_IN, STYLESHEET, Theme

STYLESHEET_PARTS = ("tokens", "base", "rows", "browse", "paper", "print")
CUSTOM_STYLES = "css/custom.css"

Colour = tuple[float, float, float]

# The built-in backgrounds on which the accent is hardest to read: `--wash` in each scheme.
LIGHT_WASH, DARK_WASH = "#f2eee4", "#26231f"
LEAST_CONTRAST = 4.6


def static_files(theme: Theme, config: Config) -> dict[str, bytes]:
    files = {name: _read(theme, name) for name in theme.static}
    parts = [_without_comments(files[f"css/{name}.css"]) for name in STYLESHEET_PARTS]
    sheet = files.get(STYLESHEET, b"".join(parts))
    files[STYLESHEET] = sheet + _accent_styles(config.accent) + files.get(CUSTOM_STYLES, b"")
    return {f"static/{name}": content for name, content in files.items()}


def static_problems(theme: Theme) -> tuple[Problem, ...]:
    cause = "not published, since it does not lead to a file in the catalog's folder"
    remedy = "replace the link with a copy"
    return tuple(Problem(Location(f"static/{name}"), cause, remedy) for name in theme.unpublished)


def logo_name(theme: Theme, config: Config) -> str:
    name = config.logo if config.logo in theme.static else config.logo.removeprefix("static/")
    if name and name not in theme.static:
        remedy = "put the image in static/ and give its path from there"
        raise error(config.locate("logo"), f"logo `{config.logo}` is not a file in static/", remedy)
    return name


def _read(theme: Theme, name: str) -> bytes:
    try:
        content = theme.static[name].read_bytes()
    except OSError as failure:
        cause = f"cannot be read: {failure.strerror}"
        raise error(Location(f"static/{name}"), cause, "check its permissions") from None
    if name.endswith(".js") and theme.static[name] == BUILT_IN / "static" / name:
        # Comments are a quarter of these scripts' download. None has a string that looks like one.
        return re.sub(rb"(?m)^ *//.*\n", b"", _without_comments(content))
    # In the middle of the stylesheet, a byte order mark would spoil the rule after it.
    return content.removeprefix(b"\xef\xbb\xbf") if name.endswith(".css") else content


def _without_comments(styles: bytes) -> bytes:
    return re.sub(rb"(?ms)^ */\*.*?\*/\n?", b"", styles)


def _accent_styles(accent: str) -> bytes:
    if not accent:
        return b""
    light, dark = _readable(accent, LIGHT_WASH, -0.01), _readable(accent, DARK_WASH, 0.01)
    return (
        f"\n:root {{ --accent: {light}; }}\n"
        f"@media screen and (prefers-color-scheme: dark) {{ :root {{ --accent: {dark}; }} }}\n"
    ).encode()


def _readable(colour: str, background: str, step: float) -> str:
    """The colour, darkened or lightened in steps until it can be read on the background."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*_channels(colour))
    while _contrast(colour, background) < LEAST_CONTRAST:
        lightness += step
        channels = colorsys.hls_to_rgb(hue, lightness, saturation)
        colour = "#" + bytes(round(channel * 255) for channel in channels).hex()
    return colour


def _channels(colour: str) -> Colour:
    digits = colour[1:] if len(colour) == 7 else "".join(digit * 2 for digit in colour[1:])
    red, green, blue = bytes.fromhex(digits)
    return red / 255, green / 255, blue / 255


def _contrast(one: str, other: str) -> float:
    """The contrast ratio as WCAG defines it."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    linear = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in _channels(colour)
    )
    return float(
        sum(c * weight for c, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))
    )
