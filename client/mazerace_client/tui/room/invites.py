"""The invites that bring others to a room, or why there are none."""

from rich.text import Text

from mazerace.invites import is_loopback
from mazerace_client.core.network.invite import Invite
from mazerace_client.local_player import LocalPlayer
from mazerace_client.tui.palette import BOLD, FAINT, WARNING

_MORE_ADDRESSES = 2


def shared_invites(player: LocalPlayer) -> list[Invite]:
    """Those that another device can open, the likeliest first."""
    plan, address = player.plan, player.session.address
    if plan.shared_as:
        return [it for it in plan.shared_as if not is_loopback(it.server)]
    return [Invite(address, plan.invite.code)] if address else []


def best_invite(player: LocalPlayer) -> Invite:
    return next(iter(shared_invites(player)), player.plan.invite)


def invite_lines(player: LocalPlayer, *, with_projector: bool) -> list[Text]:
    """The projector's address takes the place of other invites, to leave room for a QR code."""
    shared, best = shared_invites(player), best_invite(player)
    width = 11 if with_projector else 8

    def line(label: str, words: Text) -> Text:
        return Text.assemble((f" {label:{width}}", FAINT), words)

    lines = [line("Invite", Text(str(best), BOLD))]
    if with_projector:
        lines.append(line("Projector", Text(f"{best}/screen")))
    else:
        lines += [line("    or", Text(str(it))) for it in shared[1 : 1 + _MORE_ADDRESSES]]
    if shared:
        return lines
    if player.plan.shared_as:
        remedy = "Join a network, then host again without --host 127.0.0.1."
    else:
        remedy = "Start its server with --host 0.0.0.0, or with --public-url."
    problem = Text("No other device can join: the room is on this machine only.", WARNING)
    return [*lines, line("", problem), line("", Text(remedy))]
