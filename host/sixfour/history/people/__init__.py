"""The players, and who sat where."""
