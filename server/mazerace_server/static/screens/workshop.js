// The workshop: make or open a maze, change it, see it solved, take it away or race it.

import { Draft } from "../game/draft.js";
import { stored } from "../net/identity.js";
import { request } from "../net/server.js";
import { controlField, fetchControls } from "../ui/controls.js";
import { View, fill, h, setText } from "../ui/dom.js";
import { button, buttons, card, div, dropDown, labelled } from "../ui/elements.js";
import { Editor } from "../ui/editor.js";
import { download } from "../ui/sharing.js";
import { sheetsCard } from "../ui/sheets.js";
import { enterNewRoom } from "../ui/new_room.js";
import { loading } from "../ui/loading.js";
import { counted } from "../ui/words.js";

/** @import { MazeData } from "../net/protocol.js" */
/** @import { Tool } from "../ui/editor.js" */

/** @type {Record<Tool, string>} */
const TOOLS = {
  start: "Entrance",
  goal: "Exit",
  wall: "Walls",
  checkpoint: "Checkpoint",
  pan: "Pan",
};
const FORMATS = { text: "Text", json: "JSON", png: "PNG", svg: "SVG", pdf: "PDF" };
const MOST_FILE_BYTES = 1_000_000;
// The draft is stored, so that it isn't lost by leaving the page, for instance to race it.
const savedDraft = stored("localStorage", "workshop");

export default class WorkshopScreen extends View {
  /** @type {Record<string, unknown>} */
  #recipe = {
    width: 39,
    height: 21,
    difficulty: "medium",
    algorithm: "kruskal",
    loops: 0,
    checkpoints: 0,
  };
  #draft = new Draft({ rows: ["."], start: [0, 0], goal: [0, 0] });
  #editor = new Editor(this.#draft, () => this.#edited());
  #verdict = h("p", { class: "verdict", role: "status" });
  #error = h("p", { class: "warning", role: "alert" });
  #undo = button("Undo", () => this.#edit(() => this.#draft.undo()));
  #redo = button("Redo", () => this.#edit(() => this.#draft.redo()));
  #zoom = button("Zoom", () => this.#setEditor({ isZoomed: !this.#editor.isZoomed }));
  #tools = Object.entries(TOOLS).map(([tool, label]) =>
    h("button", { value: tool, onclick: () => this.#setEditor({ tool }) }, label),
  );
  #isSolving = false;

  connectedCallback() {
    document.title = "Workshop · Maze Race";
    this.listen("keydown", (/** @type {KeyboardEvent} */ event) => {
      if (!(event.ctrlKey || event.metaKey) || event.target instanceof HTMLInputElement) return;
      if (event.code === "KeyZ") (event.shiftKey ? this.#redo : this.#undo).click();
    });
    loading(this, async () => {
      const newMaze = await this.#newMazeCard();
      this.#load(
        JSON.parse(savedDraft.get() ?? "null") ?? (await this.#runJob("generate", this.#recipe)),
      );
      this.#draft.past = [];
      const editorCard = card(
        buttons(...this.#tools),
        this.#editor,
        this.#verdict,
        buttons(this.#undo, this.#redo, this.#zoom),
      );
      const cards = [newMaze, this.#outputCard(), sheetsCard(this.#recipe, this.signal)];
      fill(this, editorCard, div("stack", ...cards));
      this.#refresh();
    });
  }

  async #newMazeCard() {
    const controls = (await fetchControls()).filter(
      ({ group }) => group === "maze" || group === "pieces",
    );
    const fields = controls.map((control) =>
      controlField(control, (changes) => Object.assign(this.#recipe, changes)),
    );
    for (const { show } of fields) show(this.#recipe);
    const file = h("input", { type: "file", hidden: true });
    const wall = h("input", { placeholder: "Found by itself", autocomplete: "off" });
    file.onchange = () => this.#attempt(() => this.#open(file, wall.value));
    const generate = () =>
      this.#attempt(async () => this.#load(await this.#runJob("generate", this.#recipe)));
    return card(
      h("h2", {}, "A new maze"),
      div("fields", ...fields.map(({ field }) => field)),
      buttons(
        button("Generate", generate, "primary"),
        button("Open a file", () => file.click()),
        file,
      ),
      this.#error,
      h(
        "details",
        {},
        h("summary", {}, "If a file is misread"),
        labelled("Its wall symbols (--wall)", wall),
      ),
    );
  }

  #outputCard() {
    const format = dropDown(FORMATS, { "aria-label": "Format" });
    const solved = dropDown(
      { "": "Unsolved", "&solution": "With solution" },
      { "aria-label": "Solution" },
    );
    format.onchange = () => {
      // JSON has no place for a solution.
      solved.disabled = format.value === "json";
      if (solved.disabled) solved.value = "";
    };
    const save = async () => {
      const path = `mazes/write?format=${format.value}${solved.value}`;
      const reply = await request(path, this.#draft.maze.layout(), this.signal);
      download(await reply.blob(), `maze.${format.value === "text" ? "txt" : format.value}`);
    };
    /** @param {number} bots @param {import("../router.js").Intent} intent */
    const race = (bots, intent) => () =>
      enterNewRoom({ maze: this.#draft.maze.layout(), bots }, intent);
    return card(
      h("h2", {}, "This maze"),
      buttons(
        button("Race it", race(2, "race"), "primary"),
        button("Race friends", race(0, "join")),
      ),
      div("fields", format, solved),
      buttons(button("Download", () => this.#attempt(save))),
    );
  }

  /** @param {HTMLInputElement} input @param {string} wall */
  async #open(input, wall) {
    const file = input.files?.[0];
    if (!file) return;
    try {
      if (file.size > MOST_FILE_BYTES) throw new Error("That file is over the limit of 1 MB.");
      const opened = await this.#runJob(`read?wall=${encodeURIComponent(wall)}`, file);
      this.#load(opened);
      setText(this.#error, opened.guesses?.join(" ") ?? "");
    } finally {
      input.value = "";
    }
  }

  /** A job may wait behind others on a busy server, so only leaving this screen gives up on it.
   * @param {string} job @param {object} body */
  async #runJob(job, body) {
    return (await request(`mazes/${job}`, body, this.signal)).json();
  }

  /** @param {() => Promise<unknown>} work */
  #attempt(work) {
    setText(this.#error, "");
    work().catch((why) => setText(this.#error, why.message));
  }

  /** @param {MazeData} layout */
  #load(layout) {
    this.#edit(() => this.#draft.replace(layout));
  }

  /** @param {() => void} change */
  #edit(change) {
    change();
    this.#edited();
  }

  /** @param {{tool?: string, isZoomed?: boolean}} changes */
  #setEditor(changes) {
    Object.assign(this.#editor, changes);
    this.#refresh();
  }

  #edited() {
    this.#draft.commit();
    savedDraft.set(this.#draft.committed);
    this.#editor.path = [];
    this.#refresh();
    if (!this.#isSolving) this.#solve();
  }

  /** Asks the server for the solution, and asks again if the maze was edited meanwhile. */
  async #solve() {
    this.#isSolving = true;
    for (let asked; asked !== this.#draft.committed; ) {
      asked = this.#draft.committed;
      const answer = await this.#runJob("solve", JSON.parse(asked)).catch((why) => why);
      const { route, choices, obstacle, message } = answer;
      if (asked !== this.#draft.committed) continue;
      const isFound = typeof route === "string";
      this.#editor.path = isFound ? this.#draft.maze.pathOf(route) : [];
      const found =
        isFound &&
        `Shortest path: ${counted(route.length, "step")}, with ${counted(choices, "real choice")}.`;
      const text = found || message || `${obstacle[0].toUpperCase()}${obstacle.slice(1)}.`;
      setText(this.#verdict, text);
      this.#verdict.classList.toggle("warning", !isFound);
      this.#editor.draw();
    }
    this.#isSolving = false;
  }

  #refresh() {
    const [editor, draft] = [this.#editor, this.#draft];
    if (editor.tool === "pan" && !editor.isZoomed) editor.tool = "start";
    for (const tool of this.#tools) {
      tool.setAttribute("aria-pressed", String(tool.value === editor.tool));
      tool.hidden = tool.value === "pan" && !editor.isZoomed;
    }
    this.#undo.disabled = !draft.past.length;
    this.#redo.disabled = !draft.future.length;
    this.#zoom.setAttribute("aria-pressed", String(editor.isZoomed));
    editor.draw();
  }
}

customElements.define("workshop-screen", WorkshopScreen);
