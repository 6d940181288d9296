"""QR codes."""

from base64 import b64encode

import qrcode
from qrcode.image.svg import SvgPathFillImage

__all__ = ["picture_of"]


def picture_of(text: str) -> str:
    """The code in black on white, as a `data:` address for an image."""
    code = qrcode.QRCode(error_correction=qrcode.ERROR_CORRECT_M, image_factory=SvgPathFillImage)
    code.add_data(text, optimize=0)
    return f"data:image/svg+xml;base64,{b64encode(code.make_image().to_string()).decode()}"
