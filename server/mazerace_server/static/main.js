// Which screen each address leads to.

import { startRouter } from "./router.js";
import { ignoreSecondPresses } from "./ui/presses.js";
import { offerSoundSwitch } from "./ui/sound.js";

offerSoundSwitch(/** @type {HTMLElement} */ (document.querySelector(".sound")));
ignoreSecondPresses();

startRouter([
  [/^$/, "home"],
  [/^rooms\/([^/]+)$/, "room/room"],
  [/^rooms\/([^/]+)\/screen$/, "room/projector"],
  [/^races\/([^/]+)$/, "race/race"],
  [/^campaign$/, "campaign"],
  [/^campaign\/([^/]+)$/, "stage", "solo/solo"],
  [/^daily$/, "daily"],
  [/^records$/, "records"],
  [/^workshop$/, "workshop"],
]);
