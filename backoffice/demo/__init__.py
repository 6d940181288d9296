"""Made-up players and staff, who use the real services on a clock that is set back."""
