// The list of a room's keys, which ? opens.

import { HINT_SECONDS } from "../../game/race.js";
import { fill, h } from "../../ui/dom.js";
import { button, div } from "../../ui/elements.js";
import { row, table } from "../../ui/standings.js";

const RACE_KEYS = [
  ["Arrows, WASD, hjkl", "Steer"],
  ["Space", `Hint, which adds ${HINT_SECONDS} s`],
];
export const STAGE_KEYS = [
  ...RACE_KEYS,
  ["R", "Retry, at any moment"],
  ["N", "After a run: the next stage"],
  ["Enter", "After a run: the next stage if you won a medal, or else retry"],
  ["Esc", "The map"],
];
const ROOM_KEYS = [
  ...RACE_KEYS,
  ["R", "Restart, if your only rivals are bots"],
  ["Enter", "Ready or rematch; results, once only bots are running"],
  ["T", "Switch between results and lobby; while watching, follow the next racer"],
  ["/", "Chat"],
  ["5 to 8", "Reactions"],
  ["1", "Copy the invite; in the results, enlarge the review"],
  ["2", "Show the invite's QR code"],
  ["3", "For the host: start now"],
  ["4", "For the owner: manage the players"],
  ["9", "Menu: your name, sitting out, the chat and CSV files"],
  ["Esc", "Leave the chat, or the room"],
];

/** @param {Element} screen The list goes when this does. */
export function showKeyHelp(screen, keys = ROOM_KEYS) {
  const rows = keys.map(([key, does]) => row([h("b", {}, key), does]));
  const dialog = h("dialog", { class: "card key-help", "aria-label": "Keys" });
  const close = button("Close", () => dialog.close(), "quiet");
  fill(dialog, div("heading", h("h2", {}, "Keys"), close), table(["Key", "Does"], rows));
  dialog.onclose = () => dialog.remove();
  screen.append(dialog);
  dialog.showModal();
}
