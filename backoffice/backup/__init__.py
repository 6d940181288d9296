"""A site's data and keys in one file, which restores into either kind of database."""
