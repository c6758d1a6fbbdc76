// The secret that a player's records belong to: copying it, and using another.

import { formerPlayers, playerId, playerKey, switchPlayer } from "../net/identity.js";
import { api } from "../net/server.js";
import { h } from "./dom.js";
import { button, buttons, card, form } from "./elements.js";
import { notify, notifyError } from "./notice.js";
import { copy } from "./sharing.js";

const ABOUT =
  "There is no account: your records belong to a secret that lives in this browser. Clearing the site's data loses it, and Safari clears it after seven days of use without a visit here. Keep a copy, and paste it into another browser to be the same player there. Whoever has it can race as you.";
const NO_RACES = "Nobody has raced here with that secret, so it may be mistyped. Use it anyway?";

/** @param {() => Promise<unknown>} showAgain Called once the player has changed. */
export function identityCard(showAgain) {
  const pasted = h("input", {
    "aria-label": "Secret from another browser",
    placeholder: "Paste a secret",
    autocomplete: "off",
    required: true,
  });
  const secret = h("p", { class: "copyable", hidden: true }, playerKey());
  /** @param {import("../net/identity.js").KnownPlayer} player */
  const become = async (player) => {
    switchPlayer(player);
    await showAgain();
    notify(`This browser now races as ${player.name ?? "that player"}.`);
  };
  const usePasted = async () => {
    const key = pasted.value.trim();
    if (!/^\d+(-\d+){7}$/.test(key))
      return notify("That is not a secret from Maze Race: copy all of it.");
    if (key === playerKey()) return notify("That is this browser's secret already.");
    const name = await latestName(key);
    if (name || confirm(NO_RACES)) await become({ key, name });
  };
  const showAndCopy = () => {
    secret.hidden = false;
    copy(playerKey() ?? "");
  };
  const waysBack = formerPlayers().map((player) => {
    const name = player.name ?? `the player whose secret ends in ${player.key.slice(-4)}`;
    return button(`Go back to ${name}`, () => become(player), "quiet");
  });
  return card(
    h("h2", {}, "Your identity"),
    h("p", {}, ABOUT),
    buttons(button("Copy my secret", showAndCopy)),
    secret,
    form(() => usePasted().catch(notifyError), pasted, h("button", {}, "Use it")),
    waysBack.length > 0 && buttons(...waysBack),
  );
}

/** The name in a player's latest race, less any "(2)" that its room added.
 * @param {string} key @returns {Promise<string | null>} */
async function latestName(key) {
  const { items } = await api(`players/${await playerId(key)}/races?limit=1`);
  return items[0]?.name.replace(/ \(\d+\)$/, "") ?? null;
}
