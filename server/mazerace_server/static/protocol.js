// The server's messages, as docs/protocol.md describes them. Types only: this is never loaded.

/**
 * @typedef {[number, number]} Tile
 * @typedef {"up" | "down" | "left" | "right"} Direction
 * @typedef {{width: number, height: number, algorithm: string, fog: number | null, pace: number,
 *   hints: number, max_racers: number, public: boolean, daily: boolean, own_maze: boolean}} Settings
 * @typedef {{code: string, phase: string, host: string | null, racers: number,
 *   settings: Settings}} RoomSummary
 * @typedef {{id: number, name: string, ready: boolean, look: number, watching: boolean,
 *   bot: boolean, connected: boolean, wins: number, ping_ms: number | null}} Player
 * @typedef {{start: Tile, goal: Tile, rows?: string[], width?: number, height?: number}} Layout
 * @typedef {{id: number, name: string, place: number, finished: boolean, time_ms: number | null,
 *   steps: number, hints: number, score: number, bot: boolean}} Standing
 * @typedef {{id: number, personal_best: boolean, rating: number | null,
 *   rating_change: number | null, daily_place: number | null}} Outcome
 *
 * @typedef {{type: "room", code: string, phase: string, host: number | null, settings: Settings,
 *   players: Player[], starts_in_ms: number | null}} Room
 * @typedef {{type: "start", pace: number, maze: Layout, racers: number[], fog: number | null,
 *   elapsed_ms: number, ends_at_ms: number, hints_left: number, steps: number, seq: number,
 *   race: string}} Start
 * @typedef {{type: "tick", racers: [number, number, number, number][], hidden?: number[]}} Tick
 * @typedef {{type: "results", shortest: number, standings: Standing[], maze: Layout,
 *   route: string, saved: boolean, outcomes: Outcome[]}} Results
 * @typedef {{type: "error", code: string, message: string, fatal: boolean}} Refusal
 * @typedef {Room | Start | Tick | Results | Refusal
 *   | {type: "welcome", you: number, token: string}
 *   | {type: "rejected", seq: number, at: Tile | null}
 *   | {type: "hint", path: Tile[], hints_left: number}
 *   | {type: "reveal", tiles: [number, number, boolean][]}
 *   | {type: "finish", id: number, time_ms: number, ends_at_ms: number}
 *   | {type: "run", run: {route: string}}
 *   | {type: "pong", ping_ms: number | null}
 *   | {type: "notice", message: string}} Message
 */

export {};
