"""The desk's pages for a site that takes bank transfers."""
