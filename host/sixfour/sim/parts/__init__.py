"""Models of a table's parts, from their datasheets. Each raises on what it would not accept."""
