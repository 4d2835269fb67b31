"""The pages behind a table's link."""
