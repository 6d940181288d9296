"""What every app stands on: settings, the player and their lock, money, refusals, serving.

- Services use `lock`, `refusals`, `idempotency`, `money`, `notices`, `audit_log`, `signals`, `sql`.
- Stored data: `models`, `append_only`, `keys`, `privacy`, `startup`.
- Accounts and the site's face: `accounts`, `joining`, `terms`, `brand`, `languages`, `rendering`.
- Pages and API: `api`, `errors`, `forms`, `paging`, `throttles`, `spreadsheets`, `archives`.
- Background work: `sweeps`, `outbox`, `mail`, `celery`.
- Running it: `cli`, `settings`, `environment`, `serving`, `health`, `monitoring`.
- The database backends: `postgres`, `sqlite3`.
"""
