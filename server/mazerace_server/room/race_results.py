"""The messages that say how a race went."""

from collections import Counter

from mazerace.maze_data import MazeData
from mazerace.racing.medals import medal_in, medal_scores, next_stage_medal
from mazerace.racing.race import Race
from mazerace.racing.review import Review
from mazerace.racing.run import Run, Standing
from mazerace.racing.sharing import race_link, race_title, share_line
from mazerace.settings.grouped import Settings
from mazerace.wire.to_client import CommonWrongTurn, Results, StageSummary, YourRun
from mazerace_server.room.phases import ShowingResults


def results_of(race_id: str, race: Race, settings: Settings) -> Results:
    """Marked as saved, because a snapshot that holds them is stored only with the race."""
    course = race.course
    return Results(
        race=race_id,
        shortest=course.shortest,
        standings=race.standings(),
        maze=MazeData.of(course.maze),
        route=course.route,
        pace=race.rules.pace,
        day=course.day,
        saved=True,
        outcomes=[],
        choices=course.choices,
        difficulty=None
        if settings.flat.own_maze or settings.flat.ice
        else settings.flat.difficulty,
        ranks=race.ranks(),
        medal_scores=medal_scores(settings.flat),
        stage=StageSummary.of(settings.stage) if settings.stage else None,
        racers=len(race.racers),
    )


def common_wrong_turn(race: Race, reviews: dict[int, Review]) -> CommonWrongTurn | None:
    """The one that caught most people."""
    people = (review for who, review in reviews.items() if not race.racers[who].entrant.bot)
    taken = Counter(turn.at for review in people for turn in review.wrong_turns)
    return next((CommonWrongTurn(*most) for most in taken.most_common(1)), None)


def your_run(
    shown: ShowingResults, standing: Standing, run: Run, review: Review, address: str | None
) -> YourRun:
    """While the race waits to be saved, a daily try has no streak in its line to share."""
    results, choices = shown.results, (review.choices, review.right_choices)
    won = medal_in(shown.settings, standing, *choices)
    streaks = (it.streak for it in results.outcomes if it.id == standing.id)
    streak = next(streaks, None) if results.day else None
    is_try = streak is not None or (results.waiting and standing.id in shown.daily_tries)
    title = race_title(shown.settings, results.day, is_practice=not is_try)
    is_on_record = results.saved or results.waiting
    link = race_link(address, results.race, standing.id) if is_on_record else None
    share = share_line(title, standing, won, *choices, streak, link)
    if results.stage is None:
        return YourRun(run, review, won, share)
    next_medal = next_stage_medal(results.stage.medals_ms, standing.time_ms, standing.hints)
    return YourRun(run, review, won, share, next_medal)
