"""What spans the apps: the compliance desk, the audit, backups and the demo."""
