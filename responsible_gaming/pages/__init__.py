"""The pages: a player's own view, help, and what every page carries."""
