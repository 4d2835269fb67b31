"""The journal on flash. See docs/programming/format.md."""
