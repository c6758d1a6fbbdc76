"""Races, replays, bests and ratings, kept in SQLite with SQL that PostgreSQL would take."""
