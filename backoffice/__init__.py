"""What spans the apps: the compliance desk, the audit, backups and the demo.

- `desk` has the staff's screens, in the admin `site`. `roles` says who may do what.
- Compliance: `interventions`, `limits`, `checks`, `conversations`, `contacts`, `erasure`.
- Finance: `cashier`, `bank`, `payouts`, `reconciliation`, `voids`.
- Operators: `brand`, `site_setup`, `staff`, `nights`, `overview`, `clocks`.
- Four eyes: `proposals`, `grounds`, `effects`. Work that waits: `due`, `alerts`.
- Records: `timeline`, `evidence`, `totals`. Commands: `audit`, `backup`, `demo`.
"""
