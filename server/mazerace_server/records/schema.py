"""The tables as they are now. A change here needs a migration and a new REVISION."""

import sqlalchemy as sa

REVISION = "0006"

metadata = sa.MetaData()

players = sa.Table(
    "players",
    metadata,
    sa.Column("id", sa.String(24), primary_key=True),
    sa.Column("key_hash", sa.String(64), nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("mu", sa.Double),
    sa.Column("sigma", sa.Double),
    sa.Column("rating", sa.Integer),
    sa.Column("rated_races", sa.Integer, nullable=False),
    sa.Index("players_by_rating", "rating", "id"),
)

races = sa.Table(
    "races",
    metadata,
    sa.Column("id", sa.String(16), primary_key=True),
    sa.Column("finished_at", sa.DateTime(timezone=True), nullable=False),
    sa.Column("day", sa.Date),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("settings", sa.Text, nullable=False),
    sa.Column("shortest", sa.Integer, nullable=False),
    sa.Column("racers", sa.Integer, nullable=False),
)

replays = sa.Table(
    "replays",
    metadata,
    sa.Column("race_id", sa.String(16), sa.ForeignKey("races.id"), primary_key=True),
    sa.Column("deflated", sa.LargeBinary, nullable=False),
)

results = sa.Table(
    "results",
    metadata,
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
    sa.Column("team", sa.Integer),
    sa.Column("look", sa.Integer),
    # These three are the race's, kept here so that one index answers a player's questions.
    sa.Column("finished_at", sa.DateTime(timezone=True), nullable=False),
    sa.Column("maze", sa.String(16), nullable=False),
    sa.Column("stage", sa.String(32)),
    sa.Column("choices", sa.Integer),
    sa.Column("right_choices", sa.Integer),
    # What the race did to the player's rating, so that striking it can take that back.
    sa.Column("mu_change", sa.Double),
    sa.Column("sigma_change", sa.Double),
    sa.Index("results_by_player", "player_id", "finished_at", "race_id"),
    sa.Index("results_by_maze", "player_id", "maze", "time_ms", "race_id"),
    sa.Index("results_by_stage", "player_id", "stage", "finished_at", "race_id"),
)

bests = sa.Table(
    "bests",
    metadata,
    sa.Column("player_id", sa.String(24), sa.ForeignKey("players.id"), primary_key=True),
    sa.Column("kind", sa.Text, primary_key=True),
    sa.Column("race_id", sa.String(16), sa.ForeignKey("races.id"), nullable=False),
    sa.Column("seat", sa.Integer, nullable=False),
    sa.Column("score", sa.Integer, nullable=False),
)

# Each player's fastest run of each stage. Both this and the next table follow from `results`.
stage_bests = sa.Table(
    "stage_bests",
    metadata,
    sa.Column("player_id", sa.String(24), sa.ForeignKey("players.id"), primary_key=True),
    sa.Column("stage", sa.String(32), primary_key=True),
    sa.Column("race_id", sa.String(16), sa.ForeignKey("races.id"), nullable=False),
    sa.Column("seat", sa.Integer, nullable=False),
    sa.Column("time_ms", sa.Integer, nullable=False),
    # Gold takes no hints, so it may have come from a slower run than the fastest.
    sa.Column("unhinted_ms", sa.Integer),
    sa.Index("stage_bests_by_time", "stage", "time_ms", "player_id"),
)

# How many of those times lie in each range: see `stage_ranks.py`.
stage_time_counts = sa.Table(
    "stage_time_counts",
    metadata,
    sa.Column("stage", sa.String(32), primary_key=True),
    sa.Column("up_to_ms", sa.Integer, primary_key=True),
    sa.Column("players", sa.Integer, nullable=False),
)

daily_attempts = sa.Table(
    "daily_attempts",
    metadata,
    sa.Column("day", sa.Date, primary_key=True),
    sa.Column("player_id", sa.String(24), sa.ForeignKey("players.id"), primary_key=True),
    sa.Column("race_id", sa.String(16), sa.ForeignKey("races.id"), nullable=False),
    sa.Column("seat", sa.Integer, nullable=False),
    sa.Column("time_ms", sa.Integer),
    sa.Index("daily_attempts_by_time", "day", "time_ms", "player_id"),
    sa.Index("daily_attempts_by_player", "player_id", "day"),
)

# Written during a daily race's countdown, so the race and even the player may not be on record yet.
daily_starts = sa.Table(
    "daily_starts",
    metadata,
    sa.Column("player_id", sa.String(24), primary_key=True),
    sa.Column("day", sa.Date, primary_key=True),
    sa.Column("race_id", sa.String(16), nullable=False),
    # The server that is running the race, until it is saved.
    sa.Column("server", sa.String(32)),
    sa.Index("daily_starts_by_race", "race_id"),
    sa.Index("daily_starts_by_server", "server"),
)

hidden_names = sa.Table("hidden_names", metadata, sa.Column("name", sa.Text, primary_key=True))

# What operators have decided, in order, for running servers and stored rooms to catch up with.
rulings = sa.Table(
    "rulings",
    metadata,
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("subject", sa.Text, nullable=False),
)

# Times in these two are seconds since 1970, by the database's clock.
servers = sa.Table(
    "servers",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("address", sa.Text, nullable=False),
    sa.Column("expires_at", sa.Double, nullable=False),
)

rooms = sa.Table(
    "rooms",
    metadata,
    sa.Column("code", sa.String(16), primary_key=True),
    # The server that has the room open.
    sa.Column("owner", sa.String(32)),
    sa.Column("epoch", sa.Integer, nullable=False),
    sa.Column("is_public", sa.Boolean, nullable=False),
    sa.Column("is_permanent", sa.Boolean, nullable=False),
    sa.Column("stored_at", sa.Double, nullable=False),
    sa.Column("listing", sa.Text),
    sa.Column("snapshot", sa.LargeBinary, nullable=False),
    # How long the room has been closed while a server ran, and when that was last added to.
    sa.Column("unused_seconds", sa.Double),
    sa.Column("counted_at", sa.Double),
    sa.Index("rooms_by_owner", "owner"),
)
