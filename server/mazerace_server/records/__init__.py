"""Races, replays, bests, ratings and rooms, kept in SQLite or PostgreSQL."""
