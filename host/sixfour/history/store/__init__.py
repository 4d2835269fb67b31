"""The SQLite file: its connections, schema and migrations."""
