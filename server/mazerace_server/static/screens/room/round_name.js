// What to call the race that is running, or else the next one.

/** @param {import("../../net/session.js").Session} session */
export function roundName({ room, hasRoundsLeft }) {
  const rounds = room?.settings.rounds ?? 1;
  const played = hasRoundsLeft ? (room?.cup?.round ?? 0) : 0;
  return rounds > 1 ? `Round ${played + 1} of ${rounds}` : "The race";
}
