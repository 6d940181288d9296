"""The desk's pages for a site that takes bank transfers."""

__all__ = ["imports", "layouts", "lines", "lists", "returns"]
