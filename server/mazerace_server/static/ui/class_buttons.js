// The home page's way into a new class, and back to the last one.

import { hostedClass } from "../net/hosted_class.js";
import { address, api } from "../net/server.js";
import { h } from "./dom.js";
import { button, buttons } from "./elements.js";
import { enterNewRoom } from "./new_room.js";

export function classButtons() {
  const code = hostedClass();
  return buttons(
    button("Host a class or an event", () => enterNewRoom(api("class-settings"), "host")),
    code && h("a", { class: "button", href: address(`rooms/${code}`) }, `Back to class ${code}`),
  );
}
