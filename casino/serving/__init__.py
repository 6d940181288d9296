"""The processes behind `fairwheel serve` and `fairwheel jobs`."""
