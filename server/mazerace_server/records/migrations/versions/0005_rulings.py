"""Moderation reaches open rooms, a room's disuse is counted, and practice sets no best."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_BEST_DAILY_TRIES = """
    INSERT INTO bests (player_id, kind, race_id, seat, score)
    SELECT player_id, 'daily maze', race_id, seat, score FROM (
        SELECT tried.player_id, tried.race_id, tried.seat, results.score, row_number() OVER (
            PARTITION BY tried.player_id ORDER BY results.score DESC, results.finished_at
        ) AS place
        FROM daily_attempts AS tried
        JOIN results ON results.race_id = tried.race_id AND results.seat = tried.seat
        WHERE tried.time_ms IS NOT NULL
    ) AS ranked WHERE place = 1
"""


def upgrade() -> None:
    op.create_table(
        "rulings",
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("subject", sa.Text, nullable=False),
    )
    op.add_column("rooms", sa.Column("unused_seconds", sa.Double))
    op.add_column("rooms", sa.Column("counted_at", sa.Double))
    op.execute("DELETE FROM bests WHERE kind = 'daily maze'")
    op.execute(_BEST_DAILY_TRIES)
