// The workshop: make or open a maze, change it, see it solved, take it away or race it.

import { Draft } from "../game/draft.js";
import { stored } from "../net/identity.js";
import { request } from "../net/server.js";
import { controlField, fetchControls } from "../ui/controls.js";
import { View, button, buttons, card, fill, h, setText } from "../ui/dom.js";
import { Editor } from "../ui/editor.js";
import { download } from "../ui/sharing.js";
import { sheetsCard } from "../ui/sheets.js";
import { enterNewRoom } from "../ui/starting.js";
import { loading } from "../ui/waiting.js";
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
// So that nothing is lost by leaving the page, to race the maze for instance.
const kept = stored("localStorage", "workshop");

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
  #trouble = h("p", { class: "warning", role: "alert" });
  #undo = button("Undo", () => (this.#draft.undo(), this.#edited()));
  #redo = button("Redo", () => (this.#draft.redo(), this.#edited()));
  #zoom = button("Zoom", () => ((this.#editor.isZoomed = !this.#editor.isZoomed), this.#refresh()));
  #tools = Object.entries(TOOLS).map(([tool, label]) =>
    h(
      "button",
      {
        value: tool,
        onclick: () => ((this.#editor.tool = /** @type {Tool} */ (tool)), this.#refresh()),
      },
      label,
    ),
  );
  #isSolving = false;

  connectedCallback() {
    document.title = "Workshop · Maze Race";
    this.listen("keydown", (/** @type {KeyboardEvent} */ event) => {
      if (!(event.ctrlKey || event.metaKey) || event.target instanceof HTMLInputElement) return;
      if (event.code === "KeyZ") (event.shiftKey ? this.#redo : this.#undo).click();
    });
    loading(this, async () => {
      const maker = await this.#makerCard();
      this.#load(JSON.parse(kept.get() ?? "null") ?? (await this.#ask("generate", this.#recipe)));
      this.#draft.past = [];
      const bench = card(
        buttons(...this.#tools),
        this.#editor,
        this.#verdict,
        buttons(this.#undo, this.#redo, this.#zoom),
      );
      const cards = [maker, this.#outputCard(), sheetsCard(this.#recipe, this.signal)];
      fill(this, bench, h("div", { class: "stack" }, ...cards));
      this.#refresh();
    });
  }

  async #makerCard() {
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
      this.#attempt(async () => this.#load(await this.#ask("generate", this.#recipe)));
    return card(
      h("h2", {}, "A new maze"),
      h("div", { class: "fields" }, ...fields.map(({ field }) => field)),
      buttons(
        button("Generate", generate, "primary"),
        button("Open a file", () => file.click()),
        file,
      ),
      this.#trouble,
      h(
        "details",
        {},
        h("summary", {}, "If a file is misread"),
        h("label", {}, h("span", {}, "Its wall symbols (--wall)"), wall),
      ),
    );
  }

  #outputCard() {
    const format = h(
      "select",
      { "aria-label": "Format" },
      ...Object.entries(FORMATS).map(([value, label]) => h("option", { value }, label)),
    );
    const solved = h(
      "select",
      { "aria-label": "Solution" },
      h("option", { value: "" }, "Unsolved"),
      h("option", { value: "&solution" }, "With solution"),
    );
    format.onchange = () => {
      // JSON has no place for a solution.
      solved.disabled = format.value === "json";
      if (solved.disabled) solved.value = "";
    };
    const save = async () => {
      const reply = await request(
        `mazes/write?format=${format.value}${solved.value}`,
        this.#draft.maze.layout(),
        this.signal,
      );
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
      h("div", { class: "fields" }, format, solved),
      buttons(button("Download", () => this.#attempt(save))),
    );
  }

  /** @param {HTMLInputElement} input @param {string} wall */
  async #open(input, wall) {
    const file = input.files?.[0];
    if (!file) return;
    try {
      if (file.size > MOST_FILE_BYTES) throw new Error("That file is over the limit of 1 MB.");
      const opened = await this.#ask(`read?wall=${encodeURIComponent(wall)}`, file);
      this.#load(opened);
      setText(this.#trouble, opened.guesses?.join(" ") ?? "");
    } finally {
      input.value = "";
    }
  }

  /** A job may wait behind others on a busy server, so only leaving this screen gives up on it.
   * @param {string} job @param {object} body */
  async #ask(job, body) {
    return (await request(`mazes/${job}`, body, this.signal)).json();
  }

  /** @param {() => Promise<unknown>} work */
  #attempt(work) {
    setText(this.#trouble, "");
    work().catch((why) => setText(this.#trouble, why.message));
  }

  /** @param {MazeData} layout */
  #load(layout) {
    this.#draft.replace(layout);
    this.#edited();
  }

  #edited() {
    this.#draft.commit();
    kept.set(this.#draft.committed);
    this.#editor.path = [];
    this.#refresh();
    if (!this.#isSolving) this.#solve();
  }

  /** One question at a time, until the answer is about the maze as it is now. */
  async #solve() {
    this.#isSolving = true;
    for (let asked; asked !== this.#draft.committed; ) {
      asked = this.#draft.committed;
      const { route, choices, obstacle, message } = await this.#ask(
        "solve",
        JSON.parse(asked),
      ).catch((why) => why);
      if (asked !== this.#draft.committed) continue;
      const isFound = typeof route === "string";
      this.#editor.path = isFound ? this.#draft.maze.pathOf(route) : [];
      const found =
        isFound &&
        `Shortest path: ${counted(route.length, "step")}, with ${counted(choices, "real choice")}.`;
      setText(
        this.#verdict,
        found || message || `${obstacle[0].toUpperCase()}${obstacle.slice(1)}.`,
      );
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
    [this.#undo.disabled, this.#redo.disabled] = [!draft.past.length, !draft.future.length];
    this.#zoom.setAttribute("aria-pressed", String(editor.isZoomed));
    editor.draw();
  }
}

customElements.define("workshop-screen", WorkshopScreen);
