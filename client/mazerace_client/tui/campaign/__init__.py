"""The campaign: its map, its boards and its medal times."""
