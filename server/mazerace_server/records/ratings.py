"""Moving the ratings of those who raced each other."""

import sqlalchemy as sa

from mazerace_server.records.schema import players, results
from mazerace_server.records.skill import Skill, skills_after


def rate(connection: sa.Connection, race_id: str, ranks: dict[str, int]) -> None:
    """Update the players' ratings. Equal ranks are a draw. Lock their rows first."""
    if len(ranks) < 2:
        return
    racers = sa.select(players, results.c.seat).join(results).where(results.c.race_id == race_id)
    rows = connection.execute(racers).all()
    skills = [Skill() if row.mu is None else Skill(row.mu, row.sigma) for row in rows]
    rated = skills_after(skills, [ranks[row.id] for row in rows])
    for row, before, skill in zip(rows, skills, rated, strict=True):
        _store(connection, row.id, skill, row.rated_races + 1)
        connection.execute(
            sa.update(results)
            # Found by seat: given the player, SQLite would go through all of their races.
            .where(results.c.race_id == race_id, results.c.seat == row.seat)
            .values(mu_change=skill.mu - before.mu, sigma_change=skill.sigma - before.sigma)
        )


def rating_change(mu: float, sigma: float, mu_change: float, sigma_change: float) -> int:
    """The change in displayed rating of the race that left a player at `mu` and `sigma`."""
    return Skill(mu, sigma).rating - Skill(mu - mu_change, sigma - sigma_change).rating


def unrate(connection: sa.Connection, race_id: str) -> int:
    """Take back what a race did to ratings, and return for how many. Lock their rows first."""
    moved = sa.select(players, results.c.mu_change, results.c.sigma_change).join(results)
    was_rated = results.c.race_id == race_id, results.c.mu_change.is_not(None)
    rows = connection.execute(moved.where(*was_rated)).all()
    for row in rows:
        before = Skill(row.mu - row.mu_change, row.sigma - row.sigma_change)
        _store(connection, row.id, before, row.rated_races - 1)
    return len(rows)


def _store(connection: sa.Connection, player: str, skill: Skill, races: int) -> None:
    rating = skill.rating if races else None
    values = {"mu": skill.mu, "sigma": skill.sigma, "rating": rating, "rated_races": races}
    connection.execute(sa.update(players).where(players.c.id == player).values(values))
