"""What an operator sees of a running site: its logs and its metrics."""
