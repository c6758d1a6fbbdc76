"""Daily attempts are noted when they begin."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "daily_starts",
        sa.Column("player_id", sa.String(24), primary_key=True),
        sa.Column("day", sa.Date, primary_key=True),
        sa.Column("race_id", sa.String(16), nullable=False),
        sa.Index("daily_starts_by_race", "race_id"),
    )
    op.execute(
        "INSERT INTO daily_starts (player_id, day, race_id) "
        "SELECT player_id, day, race_id FROM daily_attempts"
    )
