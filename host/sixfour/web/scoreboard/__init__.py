"""The scoreboard of one table, the board of all of them, and the feed for programs."""
