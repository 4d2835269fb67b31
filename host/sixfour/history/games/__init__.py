"""The games that follow from the records and the edits."""
