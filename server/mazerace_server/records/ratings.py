"""Moving the ratings of those who raced each other."""

import sqlalchemy as sa
from openskill.models import PlackettLuce

from mazerace_server.records.schema import players

_MODEL = PlackettLuce()
_FIRST_RATING = 1000
_POINTS_AN_ORDINAL = 40


def rate(connection: sa.Connection, ranks: dict[str, int]) -> dict[str, tuple[int, int]]:
    """Each player's new rating, and its change. Equal ranks are a draw."""
    if len(ranks) < 2:
        return {}
    rows = connection.execute(sa.select(players).where(players.c.id.in_(ranks))).all()
    teams = [[_MODEL.rating(row.mu, row.sigma)] for row in rows]
    rated = _MODEL.rate(teams, ranks=[float(ranks[row.id]) for row in rows])
    changes = {}
    for row, (skill,) in zip(rows, rated, strict=True):
        rating = round(_FIRST_RATING + _POINTS_AN_ORDINAL * skill.ordinal())
        connection.execute(
            sa.update(players)
            .where(players.c.id == row.id)
            .values(mu=skill.mu, sigma=skill.sigma, rating=rating, rated_races=row.rated_races + 1)
        )
        changes[row.id] = rating, rating - (_FIRST_RATING if row.rating is None else row.rating)
    return changes
