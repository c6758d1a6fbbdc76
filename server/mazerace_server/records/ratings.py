"""Moving the ratings of those who raced each other."""

import sqlalchemy as sa
from openskill.models import PlackettLuce

from mazerace_server.records.schema import players, results

_MODEL = PlackettLuce()
_FIRST_RATING = 1000
_POINTS_AN_ORDINAL = 40


def rate(
    connection: sa.Connection, race_id: str, ranks: dict[str, int]
) -> dict[str, tuple[int, int]]:
    """Each player's new rating, and its change. Equal ranks are a draw. Lock their rows first."""
    if len(ranks) < 2:
        return {}
    field = sa.select(players, results.c.seat).join(results).where(results.c.race_id == race_id)
    rows = connection.execute(field).all()
    teams = [[_MODEL.rating(row.mu, row.sigma)] for row in rows]
    rated = _MODEL.rate(teams, ranks=[float(ranks[row.id]) for row in rows])
    changes = {}
    for row, (skill,) in zip(rows, rated, strict=True):
        before = _MODEL.rating(row.mu, row.sigma)
        rating = _store(connection, row.id, skill.mu, skill.sigma, row.rated_races + 1)
        connection.execute(
            sa.update(results)
            # By player, SQLite would go through every race that they have run.
            .where(results.c.race_id == race_id, results.c.seat == row.seat)
            .values(mu_change=skill.mu - before.mu, sigma_change=skill.sigma - before.sigma)
        )
        changes[row.id] = rating, rating - (_FIRST_RATING if row.rating is None else row.rating)
    return changes


def unrate(connection: sa.Connection, race_id: str) -> int:
    """Take back what a race did to ratings, and return for how many. Lock their rows first."""
    moved = sa.select(players, results.c.mu_change, results.c.sigma_change).join(results)
    was_rated = results.c.race_id == race_id, results.c.mu_change.is_not(None)
    rows = connection.execute(moved.where(*was_rated)).all()
    for row in rows:
        mu, sigma = row.mu - row.mu_change, row.sigma - row.sigma_change
        _store(connection, row.id, mu, sigma, row.rated_races - 1)
    return len(rows)


def _store(connection: sa.Connection, player: str, mu: float, sigma: float, races: int) -> int:
    rating = round(_FIRST_RATING + _POINTS_AN_ORDINAL * _MODEL.rating(mu, sigma).ordinal())
    skill = {"mu": mu, "sigma": sigma, "rating": rating if races else None, "rated_races": races}
    connection.execute(sa.update(players).where(players.c.id == player).values(skill))
    return rating
