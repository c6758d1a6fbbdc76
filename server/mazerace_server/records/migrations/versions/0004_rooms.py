"""Rooms are stored, servers hold leases, and an operator can moderate."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("results", sa.Column("mu_change", sa.Double))
    op.add_column("results", sa.Column("sigma_change", sa.Double))
    op.add_column("daily_starts", sa.Column("server", sa.String(32)))
    op.create_index("daily_starts_by_server", "daily_starts", ["server"])
    op.create_table("hidden_names", sa.Column("name", sa.Text, primary_key=True))
    op.create_table(
        "servers",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("address", sa.Text, nullable=False),
        sa.Column("expires_at", sa.Double, nullable=False),
    )
    op.create_table(
        "rooms",
        sa.Column("code", sa.String(16), primary_key=True),
        sa.Column("owner", sa.String(32)),
        sa.Column("epoch", sa.Integer, nullable=False),
        sa.Column("is_public", sa.Boolean, nullable=False),
        sa.Column("is_permanent", sa.Boolean, nullable=False),
        sa.Column("stored_at", sa.Double, nullable=False),
        sa.Column("listing", sa.Text),
        sa.Column("snapshot", sa.LargeBinary, nullable=False),
        sa.Index("rooms_by_owner", "owner"),
    )
