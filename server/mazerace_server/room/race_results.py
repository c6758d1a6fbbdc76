"""The messages that say how a race went."""

from mazerace.maze_data import MazeData
from mazerace.racing.daily import share_line
from mazerace.racing.medals import medal, medal_scores
from mazerace.racing.race import Race
from mazerace.racing.review import Review
from mazerace.racing.run import Run, Standing
from mazerace.settings.grouped import Settings
from mazerace.wire.to_client import Results, YourRun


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
    )


def your_run(
    results: Results, standing: Standing, run: Run, review: Review, *, is_daily_try: bool
) -> YourRun:
    """While the race waits to be saved, a daily try has no streak in its line to share."""
    choices = review.choices, review.right_choices
    won, share = medal(results.medal_scores, standing, *choices), None
    if results.day:
        streaks = (it.streak for it in results.outcomes if it.id == standing.id)
        streak = next(streaks, 0 if is_daily_try and results.waiting else None)
        share = share_line(results.day, standing, won, *choices, streak)
    return YourRun(run, review, won, share)
