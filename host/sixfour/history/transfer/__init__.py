"""Export, import, backup and merge."""
