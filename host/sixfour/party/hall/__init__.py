"""The night in play, on a hub's tables: starting their games, finding them, and their signs."""
