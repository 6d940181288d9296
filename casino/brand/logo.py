"""Turns an uploaded logo into the pictures that the site serves. No byte of the upload is kept."""

import io

from PIL import Image, ImageOps

from casino.brand.colours import GROUND
from casino.refusals import Invalid

LARGEST = 2**20
MOST_PIXELS = 25_000_000
ICON_SIDES = (192, 512)

_FORMATS = ("PNG", "JPEG", "WEBP")
_MARK = (180, 60)
"""Twice its size in the header. It is part of the table's first load, so it is kept small."""
_TAB_SIDE = 32
_ICON_FILL = 0.76
"""A phone rounds off an icon's corners."""


def pictures_from(upload: bytes) -> dict[str, bytes]:
    """By their file names. Raises `Invalid` for anything but a PNG, JPEG or WebP within limits."""
    logo = _decoded(upload)
    return {
        "mark.webp": _encoded(_fitted(logo, _MARK), "WEBP"),
        "tab.png": _encoded(_centred(logo, _TAB_SIDE, 1, "#0000").quantize(), "PNG"),
        **{
            f"icon-{side}.png": _encoded(_centred(logo, side, _ICON_FILL, GROUND), "PNG")
            for side in ICON_SIDES
        },
    }


def _decoded(upload: bytes) -> Image.Image:
    if len(upload) > LARGEST:
        raise Invalid("The logo is larger than 1 MB. Save a smaller copy.", field="logo")
    too_many = Invalid(
        f"The logo has more than {MOST_PIXELS // 10**6} million pixels. Save a smaller copy.",
        field="logo",
    )
    try:
        with Image.open(io.BytesIO(upload), formats=_FORMATS) as opened:
            if opened.width * opened.height > MOST_PIXELS:
                raise too_many
            upright = ImageOps.exif_transpose(opened)
            if upright.mode == "I;16":  # Pillow would clip it to white, not scale it
                upright = upright.point(lambda grey: grey / 257)
            return upright.convert("RGBA")
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_many from None
    except (OSError, SyntaxError, ValueError):
        raise Invalid(
            "The logo is not a PNG, JPEG or WebP picture, or is damaged.", field="logo"
        ) from None


def _fitted(logo: Image.Image, box: tuple[int, int]) -> Image.Image:
    scale = min(box[0] / logo.width, box[1] / logo.height)
    size = max(1, round(logo.width * scale)), max(1, round(logo.height * scale))
    return logo.resize(size, Image.Resampling.LANCZOS)


def _centred(logo: Image.Image, side: int, fill: float, ground: str) -> Image.Image:
    fitted = _fitted(logo, (round(side * fill),) * 2)
    square = Image.new("RGBA", (side, side), ground)
    square.alpha_composite(fitted, ((side - fitted.width) // 2, (side - fitted.height) // 2))
    return square


def _encoded(picture: Image.Image, kind: str) -> bytes:
    picture.info.clear()  # a camera's notes, such as where it was
    file = io.BytesIO()
    picture.save(file, kind)
    return file.getvalue()
