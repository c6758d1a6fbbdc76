"""The campaign: fixed mazes in chapters, each with three medal times."""
