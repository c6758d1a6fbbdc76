// The server's messages, as docs/protocol.md describes them. Types only: this is never loaded.

/**
 * @typedef {[number, number]} Tile
 * @typedef {"up" | "down" | "left" | "right"} Direction
 * @typedef {{width: number, height: number, fog: number | null, pace: number, hints: number,
 *   time_limit: number, max_racers: number, public: boolean, daily: boolean, own_maze: boolean,
 *   checkpoints: number, bots: number, rounds: number, chat: boolean}} Settings
 * @typedef {{label: string, changes: Record<string, unknown>, about: string}} Option
 * @typedef {{label: string, group: string, options: Option[], unlisted: string,
 *   is_main: boolean}} Dial
 * @typedef {{code: string, phase: string, host: string | null, racers: number,
 *   settings: Settings, about: string}} RoomSummary
 * @typedef {{id: number, name: string, ready: boolean, look: number, watching: boolean,
 *   bot: boolean, connected: boolean, wins: number, ping_ms: number | null,
 *   muted: boolean, owner: boolean}} Player
 * @typedef {{start: Tile, goal: Tile, checkpoints?: Tile[], rows?: string[], width?: number,
 *   height?: number}} Layout
 * @typedef {{id: number, name: string, place: number, finished: boolean, time_ms: number | null,
 *   steps: number, hints: number, score: number, bot: boolean}} Standing
 * @typedef {{id: number, personal_best: boolean, rating: number | null,
 *   rating_change: number | null, daily_place: number | null}} Outcome
 * @typedef {{id: number, name: string, route: string, gaps_ms: number[], lag_ms: number}} Run
 * @typedef {{par_ms: number, hints_ms: number, still_ms: number | null, choices: number,
 *   right_choices: number, wrong_turns: {at: Tile, steps: number, cost_ms: number}[]}} Review
 * @typedef {{name: string, points: number, id: number, bot: boolean, gained: number,
 *   moved: number}} CupRow
 * @typedef {{race: string, finished_at: string, settings: Settings, maze: Layout, runs: Run[],
 *   standings: Standing[]}} Replay
 * @typedef {{race: string, finished_at: string, kind: string, mode: string | null, name: string,
 *   place: number, racers: number, time_ms: number | null, score: number,
 *   medal: string | null, practice: boolean}} RaceEntry
 *
 * @typedef {{type: "room", code: string, phase: string, host: number | null, settings: Settings,
 *   players: Player[], starts_in_ms: number | null, about: string,
 *   cup: {round: number, rounds: number} | null, permanent: boolean,
 *   removed: {id: number, name: string}[]}} Room
 * @typedef {{type: "start", pace: number, maze: Layout, racers: number[], fog: number | null,
 *   elapsed_ms: number, ends_at_ms: number, hints_left: number, seq: number, race: string,
 *   taken: number[], route: string, progress_only: boolean}} Start
 * @typedef {{type: "tick", racers: [number, number, number, number][], hidden?: number[],
 *   left?: [number, number][], steps?: [number, number][]}} Tick
 * @typedef {{type: "results", race: string, shortest: number, standings: Standing[], maze: Layout,
 *   route: string, saved: boolean, waiting: boolean, outcomes: Outcome[], choices: number,
 *   difficulty: string | null, cup: {table: CupRow[]} | null}} Results
 * @typedef {{type: "run", run: Run, review: Review, medal: string | null,
 *   share: string | null}} YourRun
 * @typedef {{type: "chat", id: number, name: string, text: string}} Chat
 * @typedef {{type: "daily", day: string, counts: boolean, streak: number}} Daily
 * @typedef {Room | Start | Tick | Results | YourRun | Chat | Daily
 *   | {type: "error", code: string, message: string, fatal: boolean}
 *   | {type: "welcome", you: number, token: string}
 *   | {type: "rejected", seq: number, at: Tile | null}
 *   | {type: "hint", path: Tile[], hints_left: number}
 *   | {type: "reveal", tiles: [number, number, boolean][]}
 *   | {type: "checkpoint", id: number, index: number}
 *   | {type: "finish", id: number, time_ms: number, ends_at_ms: number}
 *   | {type: "pong", ping_ms: number | null}
 *   | {type: "chat_cleared"}
 *   | {type: "saved", race: string, outcomes: Outcome[], share: string | null}
 *   | {type: "notice", code: string, message: string}} Message
 */

export {};
