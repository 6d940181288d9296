"""The calls of shared tables."""

__all__ = ["serializers", "views"]
