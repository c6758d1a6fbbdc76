// A booklet of mazes to print, with a preview of its first page.

import { request } from "../net/server.js";
import { View, fill, h, setText } from "./dom.js";
import { button, buttons, div, dropDown, labelled } from "./elements.js";
import { download } from "./sharing.js";

const PICTURES = {
  mixed: "Mixed",
  mouse: "Mouse",
  rocket: "Rocket",
  bee: "Bee",
  rabbit: "Rabbit",
  boat: "Boat",
  cat: "Cat",
  none: "Letters",
};
const TYPING_PAUSE_MS = 200;
const randomSeed = () => Math.floor(Math.random() * 1_000_000);

export class SheetsCard extends View {
  #recipe;
  #fields = {
    "How many": h("input", { type: "number", min: "1", max: "100", value: "10" }),
    "To a page": dropDown({ 1: "One", 2: "Two", 4: "Four" }),
    Players: dropDown({ any: "Any age", young: "Young" }),
    Booklet: dropDown({ alike: "All alike", graded: "Easy to hard" }),
    Title: h("input", { value: "Maze", maxLength: 80, autocomplete: "off" }),
    Openings: dropDown({ cut: "In the wall", none: "None" }),
    Pictures: dropDown(PICTURES),
    Paper: dropDown({ a4: "A4", letter: "Letter" }),
    Answers: dropDown({ yes: "At the back", no: "None" }),
  };
  #preview = h("canvas", { role: "img", "aria-label": "The first page" });
  #error = h("p", { class: "warning", role: "alert" });
  #make = button("Make a PDF", () => this.#download(), "primary");
  // The page picks the seed, so that the PDF has the mazes that the preview showed.
  #seed = randomSeed();
  #previewed = "";
  #isInSight = false;
  #isPreviewing = false;
  #pause = 0;

  /** @param {Record<string, unknown>} recipe Call `refresh` after changing it. */
  constructor(recipe) {
    super();
    this.#recipe = recipe;
  }

  connectedCallback() {
    if (/-(US|CA)$/.test(navigator.language)) this.#fields.Paper.value = "letter";
    const others = button("Other mazes", () => {
      this.#seed = randomSeed();
      this.refresh();
    });
    const fields = Object.entries(this.#fields).map(([label, field]) => labelled(label, field));
    this.className = "card";
    this.oninput = () => this.refresh();
    fill(
      this,
      h("h2", {}, "Sheets to print"),
      h("p", {}, "New mazes, of the size, shape and pieces chosen under “A new maze”."),
      div("fields", ...fields),
      buttons(this.#make, others),
      this.#error,
      div("preview", this.#preview),
    );
    // Many visitors never scroll this far, and the server needn't draw for them.
    const sight = new IntersectionObserver((changes) => {
      this.#isInSight = changes[changes.length - 1].isIntersecting;
      this.refresh();
    });
    sight.observe(this);
    this.signal.addEventListener("abort", () => sight.disconnect());
  }

  refresh() {
    clearTimeout(this.#pause);
    this.#pause = window.setTimeout(() => this.#showPreview(), TYPING_PAUSE_MS);
  }

  #asked() {
    const fields = this.#fields;
    const sheets = {
      count: Math.round(Number(fields["How many"].value)),
      per_page: Number(fields["To a page"].value),
      easy_to_hard: fields.Booklet.value === "graded",
      title: fields.Title.value,
      openings: fields.Openings.value === "cut",
      pictures: fields.Pictures.value,
      paper: fields.Paper.value,
      answers: fields.Answers.value === "yes",
    };
    return { ...this.#recipe, seed: this.#seed, young: fields.Players.value === "young", sheets };
  }

  /** One request at a time, since to abandon one makes the server restart its worker. */
  async #showPreview() {
    const asked = JSON.stringify(this.#asked());
    if (this.#isPreviewing || !this.#isInSight || asked === this.#previewed) return;
    this.#isPreviewing = true;
    this.#preview.setAttribute("aria-busy", "true");
    try {
      const reply = await request("mazes/preview", JSON.parse(asked), this.signal);
      // The page's security policy forbids an <img> from a blob.
      const picture = await createImageBitmap(await reply.blob());
      Object.assign(this.#preview, { width: picture.width, height: picture.height });
      this.#preview.getContext("bitmaprenderer")?.transferFromImageBitmap(picture);
      this.#preview.hidden = false;
      setText(this.#error, "");
    } catch (why) {
      this.#preview.hidden = true;
      setText(this.#error, /** @type {Error} */ (why).message);
    }
    this.#preview.setAttribute("aria-busy", "false");
    this.#previewed = asked;
    this.#isPreviewing = false;
    if (this.isConnected) this.#showPreview();
  }

  async #download() {
    setText(this.#error, "");
    this.#make.disabled = true;
    await request("mazes/sheets", this.#asked(), this.signal)
      .then(async (reply) => download(await reply.blob(), "sheets.pdf"))
      .catch((why) => setText(this.#error, why.message));
    this.#make.disabled = false;
  }
}

customElements.define("sheets-card", SheetsCard);
