"""The page that shows how the business is doing."""

__all__ = ["figures", "page"]
