"""The history's copy of each table's log: its records, its branches, and syncing it."""
