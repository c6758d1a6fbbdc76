"""Messages from the server. Their limits also shield a client from a server gone wrong."""

import msgspec

from mazerace.wire.to_client.race import (
    Collected,
    Finish,
    Hint,
    Layout,
    Place,
    Places,
    Preview,
    Progress,
    Rejected,
    Reveal,
    Start,
    Tick,
)
from mazerace.wire.to_client.results import (
    CommonWrongTurn,
    CupRow,
    CupTable,
    Outcome,
    Results,
    Saved,
    StageSummary,
    TeamRow,
    YourRun,
)
from mazerace.wire.to_client.room import (
    Chat,
    ChatCleared,
    Code,
    Crowd,
    CupProgress,
    Daily,
    Error,
    Notice,
    Phase,
    Player,
    Pong,
    RemovedPlayer,
    RoomState,
    Welcome,
)

__all__ = [
    "DECODER", "Chat", "ChatCleared", "Code", "Collected", "CommonWrongTurn", "Crowd",
    "CupProgress", "CupRow", "CupTable", "Daily", "Error", "Finish", "Hint", "Layout", "Notice",
    "Outcome", "Phase", "Place", "Places", "Player", "Pong", "Preview", "Progress", "Rejected",
    "RemovedPlayer", "Results", "Reveal", "RoomState", "Saved", "StageSummary", "Start",
    "TeamRow", "Tick", "ToClient", "Welcome", "YourRun",
]  # fmt: skip

ToClient = (
    Welcome | RoomState | Start | Tick | Rejected | Hint | Reveal | Finish
    | Results | YourRun | Pong | Notice | Error | Collected | Daily | Chat
    | ChatCleared | Saved | Preview | Crowd | Places | Progress
)  # fmt: skip

DECODER: "msgspec.json.Decoder[ToClient]" = msgspec.json.Decoder(ToClient)
