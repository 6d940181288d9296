"""The staff's side of bank statements: each function checks the right, and logs."""

__all__ = ["books", "imports", "lines"]
