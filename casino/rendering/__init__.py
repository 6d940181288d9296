"""Turning text into something to show: `markdown` into safe HTML, and `qr` into a picture."""

__all__ = ["markdown", "qr"]
