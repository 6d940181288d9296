"""The desk’s pages for money out."""

__all__ = ["batches", "holds", "queue"]
