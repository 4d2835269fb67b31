"""The virtual table and its guide."""
