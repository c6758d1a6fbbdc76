// Showing the screen for the address. A screen's code and styles load when it is first wanted.

import { ROOT, reloadIfReachable } from "./net/server.js";
import { View, h, loadStyles } from "./ui/dom.js";
import { div } from "./ui/elements.js";
import { notify, notifyError } from "./ui/notice.js";

/** @typedef {[RegExp, string, string?]} Route A path, and the name of its files in screens/. A second
 * name is for a player who comes with an intent, which a reload or Back doesn't have. */
/** On entering a room: start a race at once, only join, or start a race whose result will be on a
 * public board. For the last two the player needs a name of their own. A class's "host" watches.
 * @typedef {"race" | "join" | "race for board" | "host"} Intent */

/** @type {Route[]} */
let routes = [];
let visits = 0;
let shownAddress = "";

/** @param {Route[]} table */
export function startRouter(table) {
  routes = table;
  // The page's own links are relative to the address that it was loaded from, which will change.
  for (const link of document.querySelectorAll("a, link[rel$=icon], link[rel=manifest]"))
    link.setAttribute("href", /** @type {HTMLAnchorElement} */ (link).href);
  // Back can't be cancelled, so staying means returning to the address.
  addEventListener("popstate", () =>
    mayLeave() ? show() : history.pushState(null, "", shownAddress),
  );
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
    if (!link || !isPlain || link.target || link.hasAttribute("download")) return;
    if (!link.href.startsWith(ROOT.href)) return;
    event.preventDefault();
    go(link.href);
  });
  show();
}

/** @param {string} path From the root. @param {Intent} [intent] */
export function go(path, intent) {
  if (!mayLeave()) return;
  history.pushState(null, "", urlOf(path));
  show(intent);
}

/** For a screen that has moved on to something with an address of its own. @param {string} path */
export function replaceAddress(path) {
  history.replaceState(null, "", urlOf(path));
  shownAddress = location.href;
}

/** @param {string} path */
function urlOf(path) {
  const url = new URL(path, ROOT);
  if (new URLSearchParams(location.search).has("steps")) url.searchParams.set("steps", "");
  return url;
}

function mayLeave() {
  const screen = document.querySelector("main > *");
  const question = screen instanceof View && screen.questionBeforeLeaving();
  return !question || confirm(question);
}

/** @param {Intent} [intent] */
async function show(intent) {
  shownAddress = location.href;
  const path = location.pathname.slice(ROOT.pathname.length);
  const [pattern, page, withIntent] = routes.find(([it]) => it.test(path)) ?? routes[0];
  const name = (intent && withIntent) ?? page;
  const visit = ++visits;
  let screen;
  try {
    const [module] = await Promise.all([
      import(`./screens/${name}.js`),
      loadStyles(new URL(`screens/${name}.css`, import.meta.url)),
    ]);
    if (visit !== visits) return;
    document.title = "Maze Race";
    screen = new module.default(pattern.exec(path)?.[1] ?? "", intent);
  } catch (fault) {
    // After an upgrade of the server, the files that this page knows of are gone.
    const onclick = () => reloadIfReachable().catch(notifyError);
    const reload = h("button", { class: "primary", onclick }, "Reload");
    screen = div("card narrow", h("h1", {}, "This page didn't load."), reload);
    reportError(fault);
  }
  notify("");
  document.querySelector("main")?.replaceChildren(screen);
  scrollTo(0, 0);
  for (const link of document.querySelectorAll("nav a")) {
    const isCurrent = link.getAttribute("href")?.endsWith(`/${path.split("/")[0]}`);
    link.setAttribute("aria-current", isCurrent ? "page" : "false");
  }
}
