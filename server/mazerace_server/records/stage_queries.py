"""Reading a player's progress in the campaign, and a stage's board."""

import sqlalchemy as sa
from msgspec.structs import replace

from mazerace.campaign.stages import STAGES
from mazerace.racing.medals import stage_medal
from mazerace.wire.api import StageBoard, StageResult
from mazerace.wire.codec import validated
from mazerace_server.records.entries import Window, board_entries_in, board_entry, page
from mazerace_server.records.schema import stage_bests
from mazerace_server.records.stage_ranks import board_size, ranks


def finished_stages(connection: sa.Connection, player: str) -> list[StageResult]:
    """In playing order."""
    theirs = sa.select(stage_bests).where(stage_bests.c.player_id == player)
    rows = {row.stage: row for row in connection.execute(theirs)}
    finished = []
    for stage in STAGES.values():
        if row := rows.get(stage.id):
            has_gold = stage_medal(stage.medals_ms, row.unhinted_ms, hints=0) == "gold"
            medal = "gold" if has_gold else stage_medal(stage.medals_ms, row.time_ms, hints=1)
            finished.append(StageResult(stage.id, row.time_ms, medal, row.race_id, row.seat))
    return list(map(validated, finished))


def stage_board(
    connection: sa.Connection, stage: str, window: Window, player: str | None
) -> StageBoard:
    on_board = board_entries_in(stage_bests).where(stage_bests.c.stage == stage)
    in_order = on_board.order_by(stage_bests.c.time_ms, stage_bests.c.player_id)
    shown = page(connection, in_order, window, board_entry)
    theirs = connection.execute(on_board.where(stage_bests.c.player_id == player))
    own = [validated(board_entry(row)) for row in theirs]
    rank_of = ranks(connection, stage, (it.time_ms or 0 for it in shown.items + own))
    items, own = (
        [replace(it, rank=rank_of[it.time_ms or 0]) for it in entries]
        for entries in (shown.items, own)
    )
    return StageBoard(items, shown.next, board_size(connection, stage), own[0] if own else None)
