// A maze to edit, by mouse, finger or keys.

import { Board } from "../game/board.js";
import { wayOfDrag, wayOfKey } from "../game/input.js";
import { neighbour, same } from "../game/movement.js";
import { kindAt } from "../game/placing.js";
import { View, fill } from "./dom.js";
import { notify } from "./notice.js";
import { listenToStrokes } from "./strokes.js";

/** @import { Draft } from "../game/draft.js" */
/** @import { Tile } from "../net/protocol.js" */
/** @import { Tool } from "./editor_tools.js" */

export const DRAGGED_TOOLS = ["wall", "ice", "erase"];
const ZOOMED_TILE = 30;
const TRAP = { name: "!", colour: "#ff8a70" };

export class Editor extends View {
  /** @type {Tool} */ tool = "start";
  /** @type {Tile[]} */ path = [];
  /** @type {Tile | null} A place from which a racer could never finish. */ trap = null;
  isZoomed = false;
  /** @type {Tile} */ #cursor = [1, 1];
  /** @type {Tile} */ #centre = [1, 1];
  /** @type {{from: Tile, x: number, y: number} | null} */ #drag = null;
  /** Whether the stroke lays wall or ice, rather than removing it. Its first tile decides. */
  #isLaying = false;
  #usesKeys = false;
  #board = new Board();
  #draft;
  #edited;

  /** @param {Draft} draft @param {() => void} edited Called when an edit is complete. */
  constructor(draft, edited) {
    super();
    this.#draft = draft;
    this.#edited = edited;
    this.#board.isEdited = true;
    this.tabIndex = 0;
    this.setAttribute("role", "application");
    this.setAttribute("aria-label", "Maze editor: arrows move the cursor, and Enter uses the tool");
    listenToStrokes(this, {
      begin: (event) => this.#press(event),
      move: (event) => this.#move(event),
      end: () => this.#release(),
      drags: () => DRAGGED_TOOLS.includes(this.tool),
    });
    this.onkeydown = (/** @type {KeyboardEvent} */ event) => this.#onKey(event);
    fill(this, this.#board);
  }

  draw() {
    const { maze, firstHalf } = this.#draft;
    /** @type {(tile: Tile) => Tile} */
    const within = ([row, col]) => [
      Math.min(Math.max(row, 0), maze.height - 1),
      Math.min(Math.max(col, 0), maze.width - 1),
    ];
    [this.#cursor, this.#centre] = [within(this.#cursor), within(this.#centre)];
    const focus = this.isZoomed ? this.#centre : null;
    const cursor = this.#usesKeys ? this.#cursor : null;
    this.style.aspectRatio = this.isZoomed ? "1" : `${maze.width} / ${maze.height}`;
    this.style.touchAction = this.tool === "pan" ? "none" : "pan-y pinch-zoom";
    const racers = this.trap ? [{ at: this.trap, look: TRAP }] : [];
    const marks = { cursor, firstHalf, racers, highlights: racers.map(({ at }) => at) };
    this.#board.draw({ maze, path: this.path, focus, zoom: ZOOMED_TILE, ...marks });
  }

  forgetRoute() {
    this.path = [];
    this.trap = null;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const tile = this.#board.tileAt(event);
    if (!this.#draft.maze.holds(tile)) return;
    this.#drag = { from: tile, x: event.x, y: event.y };
    [this.#cursor, this.#usesKeys] = [tile, false];
    if (!this.isZoomed) this.#centre = tile;
    this.#useTool(tile);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const drag = this.#drag;
    if (!drag) return;
    const to = this.#board.tileAt(event);
    if (this.tool === "pan") {
      this.#centre = [
        this.#centre[0] - (event.y - drag.y) / ZOOMED_TILE,
        this.#centre[1] - (event.x - drag.x) / ZOOMED_TILE,
      ];
      [drag.x, drag.y] = [event.x, event.y];
    } else if (this.tool === "start" || this.tool === "goal") {
      // A drag must not wipe out the walls and pieces that it passes over.
      const { maze } = this.#draft;
      if (!maze.isWall(to) && !kindAt(maze, to)) this.#draft.move(this.tool, to);
    } else {
      // A fast drag reports only some of the tiles that it crosses.
      while (!same(drag.from, to)) {
        const [down, across] = [to[0] - drag.from[0], to[1] - drag.from[1]];
        const isSteep = Math.abs(down) > Math.abs(across);
        drag.from = neighbour(drag.from, wayOfDrag(down, across, isSteep));
        this.#paint(drag.from);
      }
    }
    this.draw();
  }

  #release() {
    if (this.#drag) this.#finish();
    this.#drag = null;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const way = wayOfKey(event);
    if (!way && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    this.#usesKeys = true;
    if (way) this.#centre = this.#cursor = neighbour(this.#cursor, way);
    else {
      this.#useTool(this.#cursor);
      this.#finish();
    }
    this.draw();
  }

  /** @param {Tile} tile */
  #useTool(tile) {
    const [draft, { tool }] = [this.#draft, this];
    if (tool === "pan") return;
    if (tool === "start" || tool === "goal") draft.move(tool, tile);
    else if (tool === "wall" || tool === "ice" || tool === "erase") {
      this.#isLaying =
        tool === "ice" ? kindAt(draft.maze, tile) !== "ice" : !draft.maze.isWall(tile);
      this.#paint(tile);
    } else notify(draft.place(tool, tile) ?? "");
    this.forgetRoute();
    this.draw();
  }

  /** @param {Tile} tile */
  #paint(tile) {
    if (this.tool === "wall") this.#draft.paintWall(tile, this.#isLaying);
    else if (this.tool === "ice") this.#draft.paintIce(tile, this.#isLaying);
    else if (this.tool === "erase") this.#draft.erase(tile);
  }

  #finish() {
    if (this.tool === "start" || this.tool === "goal")
      this.tool = this.tool === "start" ? "goal" : "start";
    this.#edited();
  }
}

customElements.define("maze-editor", Editor);
