"""The English that the pages and the terminal share."""
