"""The page that shows how the business is doing."""
