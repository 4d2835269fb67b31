"""What people said later about a stored game: making edits, listing them and taking them back."""
