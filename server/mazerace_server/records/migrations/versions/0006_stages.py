"""The campaign's boards, and the stage, team and look of each result."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("results", sa.Column("team", sa.Integer))
    op.add_column("results", sa.Column("look", sa.Integer))
    op.add_column("results", sa.Column("stage", sa.String(32)))
    op.create_index("results_by_stage", "results", ["player_id", "stage", "finished_at", "race_id"])
    op.create_table(
        "stage_bests",
        sa.Column("player_id", sa.String(24), sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("stage", sa.String(32), primary_key=True),
        sa.Column("race_id", sa.String(16), sa.ForeignKey("races.id"), nullable=False),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("time_ms", sa.Integer, nullable=False),
        sa.Column("unhinted_ms", sa.Integer),
    )
    op.create_index("stage_bests_by_time", "stage_bests", ["stage", "time_ms", "player_id"])
    op.create_table(
        "stage_time_counts",
        sa.Column("stage", sa.String(32), primary_key=True),
        sa.Column("up_to_ms", sa.Integer, primary_key=True),
        sa.Column("players", sa.Integer, nullable=False),
    )
