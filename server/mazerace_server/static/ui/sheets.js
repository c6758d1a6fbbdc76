// A booklet of mazes to print.

import { request } from "../net/server.js";
import { h, setText } from "./dom.js";
import { button, buttons, card, div, dropDown, labelled } from "./elements.js";
import { download } from "./sharing.js";

/** @param {Record<string, unknown>} recipe Read when the button is pressed.
 * @param {AbortSignal} signal Aborted when the sheets are no longer wanted. */
export function sheetsCard(recipe, signal) {
  const count = h("input", { type: "number", min: "1", max: "100", value: "10" });
  const title = h("input", { value: "Maze", maxLength: 80, autocomplete: "off" });
  const paper = dropDown({ a4: "A4", letter: "Letter" });
  const answers = dropDown({ yes: "At the back", no: "None" });
  const error = h("p", { class: "warning", role: "alert" });
  if (/-(US|CA)$/.test(navigator.language)) paper.value = "letter";

  const make = button("Make a PDF", async () => {
    const sheets = {
      count: Math.round(Number(count.value)),
      title: title.value,
      paper: paper.value,
      answers: answers.value === "yes",
    };
    setText(error, "");
    make.disabled = true;
    await request("mazes/sheets", { ...recipe, sheets }, signal)
      .then(async (reply) => download(await reply.blob(), "sheets.pdf"))
      .catch((why) => setText(error, why.message));
    make.disabled = false;
  });
  return card(
    h("h2", {}, "Sheets to print"),
    h("p", {}, "New mazes of the kind above, a page each."),
    div(
      "fields",
      labelled("How many", count),
      labelled("Title", title),
      labelled("Paper", paper),
      labelled("Answers", answers),
    ),
    buttons(make),
    error,
  );
}
