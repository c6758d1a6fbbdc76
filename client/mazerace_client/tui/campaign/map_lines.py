"""The lines that show a player's way through the campaign."""

import textwrap

from rich.style import Style
from rich.text import Text

from mazerace.campaign.stages import STAGES, stage_maze
from mazerace.grid import positions_of
from mazerace.racing.medals import next_stage_medal
from mazerace.wire.api import CampaignMap, MapChapter, MapStage
from mazerace.words import counted, seconds
from mazerace_client.core.campaign import MapPlace, first_closed
from mazerace_client.tui import palette
from mazerace_client.tui.campaign.medal_times import medal_rows, medals_up_to, still_to_find
from mazerace_client.tui.maze_look import WallStyle
from mazerace_client.tui.maze_picture import MazePicture
from mazerace_client.tui.medal_looks import solid
from mazerace_client.tui.palette import ACCENT, BOLD, FAINT, GOOD, PLAIN, cell

_TITLE_WIDTH, _TALLY_WIDTH = 14, 6
_MARK_WIDTH = 3
_BOX_WIDTH, _BOX_HEIGHT = 10, 3


def what_opens_next(campaign: CampaignMap) -> Text:
    if chapter := first_closed(campaign):
        return Text(_opening(campaign, chapter))
    if campaign.suggested is None:
        return Text("Gold on every stage!", GOOD)
    return Text("Every chapter is open")


def _opening(campaign: CampaignMap, chapter: MapChapter) -> str:
    return f"{counted(chapter.medals_needed - campaign.medals, 'more medal')} for {chapter.title}"


def chapter_lines(campaign: CampaignMap, chosen: MapPlace, width: int, height: int) -> list[Text]:
    """A row of stages for each chapter: boxes where there is space, and otherwise marks."""
    chapters = campaign.chapters
    each, longest = max(1, height // len(chapters)), max(len(it.stages) for it in chapters)
    has_boxes = each > _BOX_HEIGHT and width >= longest * (_BOX_WIDTH + 1)
    lines = []
    for number, chapter in enumerate(chapters, 1):
        usual_style = BOLD if chapter.is_open else FAINT
        style = ACCENT if chapter is chosen.chapter else usual_style
        title = cell(f"{number} {chapter.title}", _TITLE_WIDTH, style)
        about = Text(chapter.about if chapter.is_open else _opening(campaign, chapter), FAINT)
        if has_boxes:
            about = palette.fitted(
                about, longest * (_BOX_WIDTH + 1) - _TITLE_WIDTH - _TALLY_WIDTH - 1
            )
            lines += [Text.assemble(title, about, _tally(chapter)), *_boxes(chapter, chosen)]
            continue
        spare = width - _TITLE_WIDTH - _TALLY_WIDTH * (each > 1)
        marks = stage_marks(chapter, chosen.stage.id, spare)
        lines.append(Text.assemble(title, marks, _tally(chapter) if each > 1 else ""))
        lines += [Text.assemble("  ", about), Text()][: each - 1]
    first = max(0, chosen.row + 1 - height)
    return lines[first:]


def stage_marks(chapter: MapChapter, chosen: str, width: int) -> Text:
    def mark(number: int, it: MapStage) -> Text:
        sign, style = (str(number), PLAIN) if chapter.is_open else ("·", FAINT)
        if it.best:
            medal = it.best.medal
            sign, style = (medal[0].upper(), solid(medal)) if medal else ("✓", GOOD)
        if it.stage.id == chosen:
            return _clickable(Text(f"[{sign}]", style if it.best else palette.CHOSEN), it)
        return _clickable(Text(f" {sign} ", style), it)

    count = len(chapter.stages)
    gap = (width - count * _MARK_WIDTH) // max(1, count - 1)
    between = Text.assemble((("─" if chapter.is_open else " ") * gap, FAINT))
    return between.join(mark(number, it) for number, it in enumerate(chapter.stages, 1))


def _clickable(text: Text, stage: MapStage) -> Text:
    text.apply_meta({"stage": stage.stage.id})
    return text


def stage_drawn_in(style: Style) -> str | None:
    """The id of the stage, given the style under the mouse."""
    return style.meta.get("stage")


def _tally(chapter: MapChapter) -> Text:
    held = sum(len(medals_up_to(it.best.medal)) for it in chapter.stages if it.best)
    tally = f"{held}/{len(medals_up_to('gold')) * len(chapter.stages)}"
    return Text(f"{tally if chapter.is_open else '':>{_TALLY_WIDTH}}", FAINT)


def _boxes(chapter: MapChapter, chosen: MapPlace) -> list[Text]:
    inner, boxes = _BOX_WIDTH - 2, []
    for number, it in enumerate(chapter.stages, 1):
        words, style = (str(number), BOLD) if chapter.is_open else ("·", FAINT)
        foot = ""
        if it.best:
            words, foot = seconds(it.best.time_ms), it.best.medal or ""
            style = solid(it.best.medal) if it.best.medal else PLAIN
        is_chosen = it.stage == chosen.stage
        corners, rule, side = ("┏┓┗┛", "━", "┃") if is_chosen else ("╭╮╰╯", "─", "│")
        frame = ACCENT if is_chosen else FAINT
        box = [
            Text(corners[0] + rule * inner + corners[1], frame),
            Text.assemble((side, frame), cell(words.center(inner), inner, style), (side, frame)),
            Text(corners[2] + foot.center(inner, rule) + corners[3], frame),
        ]
        boxes.append([_clickable(line, it) for line in box])
    gaps = " ", "─" if chapter.is_open else " ", " "
    rows = zip(gaps, zip(*boxes, strict=True), strict=True)
    return [Text.assemble((gap, FAINT)).join(parts) for gap, parts in rows]


def stage_picture(place: MapPlace, style: WallStyle, width: int, height: int) -> list[Text]:
    """The bare maze. It is covered if it is raced in fog, or its chapter is closed."""
    if (stage := STAGES.get(place.stage.id)) is None:  # A newer server's.
        return []
    maze = stage_maze(stage)
    is_covered = stage.fog or not place.chapter.is_open
    fog = set(positions_of(maze.walls | True)) if is_covered else ()
    marks = {maze.start: palette.YOU, maze.goal: palette.GOAL}
    return MazePicture(maze, marks=marks, fog=fog).lines(width, height, **style)


def stage_facts(campaign: CampaignMap, place: MapPlace, width: int, _height: int) -> list[Text]:
    best, times = place.best, place.stage.medals_ms
    if not place.chapter.is_open:
        state = [Text("Closed", palette.WARNING), Text(_opening(campaign, place.chapter))]
    elif best is None:
        state = [Text("Not finished yet", BOLD), Text("Gold takes no hints.", FAINT)]
    else:
        # A run that is fast enough for gold, and hasn't won it, took hints.
        goal = next_stage_medal(times, best.time_ms, hints=best.medal != "gold")
        advice = "Now race your ghost."
        if goal and best.medal != "gold":
            advice = "Gold takes no hints." if goal.to_find_ms == 0 else still_to_find(goal)
        state = [Text(f"Your best: {seconds(best.time_ms)}", BOLD), Text(advice)]
    about = [*textwrap.wrap(place.stage.about, width), ""][:2]
    return [*map(Text, about), *medal_rows(times, best.medal if best else None), *state]
