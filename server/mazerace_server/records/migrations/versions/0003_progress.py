"""Results count their choices, and a player's daily attempts can be listed."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("results", sa.Column("choices", sa.Integer))
    op.add_column("results", sa.Column("right_choices", sa.Integer))
    op.create_index("daily_attempts_by_player", "daily_attempts", ["player_id", "day"])
