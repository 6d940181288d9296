"""What every part of the JSON API shares."""
