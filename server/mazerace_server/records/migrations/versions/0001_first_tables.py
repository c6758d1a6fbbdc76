"""The first tables. Like every migration, this stays as it is when the schema moves on."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "players",
        sa.Column("id", sa.String(24), primary_key=True),
        sa.Column("key_hash", sa.String(64), nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("mu", sa.Double),
        sa.Column("sigma", sa.Double),
        sa.Column("rating", sa.Integer),
        sa.Column("rated_races", sa.Integer, nullable=False),
        sa.Index("players_by_rating", "rating", "id"),
    )
    op.create_table(
        "races",
        sa.Column("id", sa.String(16), primary_key=True),
        sa.Column("finished_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("day", sa.Date),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("settings", sa.Text, nullable=False),
        sa.Column("shortest", sa.Integer, nullable=False),
        sa.Column("racers", sa.Integer, nullable=False),
    )
    op.create_table(
        "replays",
        sa.Column("race_id", sa.String(16), sa.ForeignKey("races.id"), primary_key=True),
        sa.Column("deflated", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "results",
        sa.Column("race_id", sa.String(16), sa.ForeignKey("races.id"), primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("player_id", sa.String(24), sa.ForeignKey("players.id")),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("bot", sa.Boolean, nullable=False),
        sa.Column("place", sa.Integer, nullable=False),
        sa.Column("time_ms", sa.Integer),
        sa.Column("steps", sa.Integer, nullable=False),
        sa.Column("hints", sa.Integer, nullable=False),
        sa.Column("score", sa.Integer, nullable=False),
        sa.Column("finished_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("maze", sa.String(16), nullable=False),
        sa.Index("results_by_player", "player_id", "finished_at", "race_id"),
        sa.Index("results_by_maze", "player_id", "maze", "time_ms", "race_id"),
    )
    op.create_table(
        "bests",
        sa.Column("player_id", sa.String(24), sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("race_id", sa.String(16), sa.ForeignKey("races.id"), nullable=False),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("score", sa.Integer, nullable=False),
    )
    op.create_table(
        "daily_attempts",
        sa.Column("day", sa.Date, primary_key=True),
        sa.Column("player_id", sa.String(24), sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("race_id", sa.String(16), sa.ForeignKey("races.id"), nullable=False),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("time_ms", sa.Integer),
        sa.Index("daily_attempts_by_time", "day", "time_ms", "player_id"),
    )
