"""The pages of the tables' names and links."""
