// What the board shows in one frame of a race.

import { viewCentre } from "../../game/jumps.js";
import { GHOST, lookOf } from "../../ui/looks.js";
import { lessonIn } from "./lesson.js";

/** @import { Scene } from "../../game/board.js" */
/** @import { Race } from "../../game/race.js" */
/** @import { RecordedRun } from "../../game/recorded_run.js" */
/** @import { Player, Tile } from "../../net/protocol.js" */

const ENDS_HIGHLIGHTED_MS = 1500;

/**
 * @param {Race} race @param {Map<number, Player>} players @param {RecordedRun | null} ghost
 * @param {number | null} followed Who a watcher follows.
 * @returns {Scene}
 */
export function raceScene(race, players, ghost, followed) {
  const { maze, you, glides } = race;
  const racers = [];
  const ghostAt = ghost?.placeAt(race.elapsed);
  if (ghostAt && maze.isKnown([Math.round(ghostAt[0]), Math.round(ghostAt[1])]))
    racers.push({ at: ghostAt, look: GHOST });
  for (const [id, { shown }] of glides)
    if (id !== you && !race.times.has(id))
      racers.push({ at: shown, look: lookOf(players.get(id), you) });
  const yours = glides.get(you);
  if (yours) racers.push({ at: yours.shown, look: lookOf(players.get(you), you) });
  const subject = race.running ? yours : glides.get(followed ?? 0);
  // Rivals' jumps would clutter the maze for somebody who is reading it.
  const jumpers = subject ? [subject] : [...glides.values()];
  const focus = subject
    ? viewCentre(subject.shown, subject.jump)
    : race.running
      ? maze.start
      : null;
  return {
    maze,
    focus,
    racers,
    // The trail ends under the racer, not at the tile that it is still sliding to.
    trail: yours ? [...race.trail.slice(0, -1), yours.shown] : [],
    path: race.runner ? untilItTurnsBack(race.runner.state.tile, race.hint) : [],
    lesson: lessonIn(race),
    collected: race.collectedBy(subject && !race.running ? followed : you),
    jumps: jumpers.flatMap(({ jump }) => jump ?? []),
    highlights: highlightsOf(race),
  };
}

/** A hint that goes back along itself would point both ways, so the rest waits until the racer
 * gets to the turn. @param {Tile} from @param {Tile[]} hint */
export function untilItTurnsBack(from, hint) {
  const steps = new Set();
  for (const [index, tile] of hint.entries()) {
    const before = hint[index - 1] ?? from;
    if (steps.has(`${tile} ${before}`)) return [from, ...hint.slice(0, index)];
    steps.add(`${before} ${tile}`);
  }
  return hint.length ? [from, ...hint] : hint;
}

/** @param {Race} race */
function highlightsOf({ maze, elapsed, lockedDoor }) {
  if (lockedDoor !== null) return [maze.pieces.doors[lockedDoor].key];
  return elapsed < ENDS_HIGHLIGHTED_MS ? [maze.start, maze.goal] : [];
}
