"""The operator's two colours: whether text stays readable with them, and the shades they give.

The fixed colours here are those of static/casino/tokens.css and `.card.felt`.
"""

import math
import re

from casino.refusals import Invalid

LEAST_CONTRAST = 4.5
"""For ordinary text, by WCAG 2.2's success criterion 1.4.3."""

GROUND = "#0a0f0d"
LIGHTEST_SURFACE = "#18231f"
DARKEST_INK_ON_FELT = "#d3e4d9"
USUAL_ACCENT_LIGHT = "#f0d795"
USUAL_FELT_LIGHT = "#176746"


def checked_accent(typed: str) -> str:
    colour = _read(typed, "accent")
    if colour and (ratio := contrast(colour, LIGHTEST_SURFACE)) < LEAST_CONTRAST:
        problem = f"Links in {colour} would be hard to read on the site’s dark pages"
        raise Invalid(_too_faint(problem, ratio, "lighter"), field="accent")
    return colour


def checked_felt(typed: str) -> str:
    colour = _read(typed, "felt")
    if colour and (ratio := contrast(colour, DARKEST_INK_ON_FELT)) < LEAST_CONTRAST:
        problem = f"The table’s pale lettering would be hard to read on {colour}"
        raise Invalid(_too_faint(problem, ratio, "darker"), field="felt")
    return colour


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def tokens(accent: str, felt: str) -> dict[str, str]:
    """The CSS properties to replace. Each shade goes only as far as keeps its text readable."""
    found: dict[str, str] = {}
    felt_light = USUAL_FELT_LIGHT
    if felt:
        brighter = (_scaled(felt, percent / 100) for percent in range(125, 100, -5))
        felt_light = next((each for each in brighter if _reads(DARKEST_INK_ON_FELT, each)), felt)
        found |= {"felt": felt, "felt-light": felt_light, "felt-glow": felt_light}
        found["felt-dark"] = _scaled(felt, 0.56)
        found["felt-key"] = f"linear-gradient({_scaled(felt, 0.7)}, {_scaled(felt, 0.3)})"
    start = _whitened(accent, 0.4) if accent else USUAL_ACCENT_LIGHT
    paler = (_whitened(start, tenths / 10) for tenths in range(10))
    found["brass-light"] = light = next((c for c in paler if _reads(c, felt_light)), "#ffffff")
    if accent:
        found |= {
            "brass": accent,
            "brass-dark": _scaled(accent, 0.62),
            "brass-wash": f"{accent}1a",
            "brass-plate": f"linear-gradient({light}, {accent})",
            "brass-dome": f"radial-gradient(circle at 50% 22%, {light}, {accent} 70%)",
        }
    return found


def _read(typed: str, field: str) -> str:
    """As #rrggbb, or empty for the usual colour."""
    if not (text := typed.strip().lower()):
        return ""
    if not (found := re.fullmatch(r"#?([0-9a-f]{6}|[0-9a-f]{3})", text)):
        raise Invalid("Write the colour in hexadecimal, such as #d8b565.", field=field)
    return "#" + (found[1] if len(found[1]) == 6 else "".join(2 * each for each in found[1]))


def _too_faint(problem: str, ratio: float, better: str) -> str:
    shown = math.floor(ratio * 10) / 10  # 4.49 must not read as 4.5
    return (
        f"{problem}: the contrast is {shown}:1, and WCAG asks for {LEAST_CONTRAST}:1. "
        f"Choose a {better} colour."
    )


def _reads(ink: str, ground: str) -> bool:
    return contrast(ink, ground) >= LEAST_CONTRAST


def _luminance(colour: str) -> float:
    shares = (channel / 255 for channel in bytes.fromhex(colour[1:]))
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _scaled(colour: str, factor: float) -> str:
    return "#" + bytes(min(255, round(c * factor)) for c in bytes.fromhex(colour[1:])).hex()


def _whitened(colour: str, share: float) -> str:
    return "#" + bytes(round(c + (255 - c) * share) for c in bytes.fromhex(colour[1:])).hex()
