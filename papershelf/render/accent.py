"""The owner's accent colour, made readable in the light scheme and in the dark."""

import colorsys

Colour = tuple[float, float, float]

# The built-in backgrounds on which the accent is hardest to read: `--wash` in each scheme.
LIGHT_WASH, DARK_WASH = "#f2eee4", "#26231f"
LEAST_CONTRAST = 4.6


def accent_styles(accent: str) -> bytes:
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
