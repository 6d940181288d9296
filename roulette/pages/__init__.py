"""The public pages: the lobby, and the rules and paytable of each table."""
