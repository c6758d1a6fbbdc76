// The room's invite: to copy, share or scan.

import { address } from "../../net/server.js";
import { h } from "../../ui/dom.js";
import { button, card, note } from "../../ui/elements.js";
import { shareable } from "../../ui/sharing.js";

/** @param {string} code */
export const inviteTo = (code) => address(`rooms/${code}`);

/** @param {string} code */
export function qrCode(code) {
  const src = address(`api/rooms/${code}/qr.svg?invite=${encodeURIComponent(inviteTo(code))}`);
  return h("img", { class: "qr", src, alt: "The invite as a QR code" });
}

/** @param {string} code @param {boolean} isPermanent */
export function inviteCard(code, isPermanent) {
  const [text, actions] = shareable(inviteTo(code), "Copy invite");
  const toggle = button(
    "QR code",
    () => {
      const shown = made.querySelector(".qr");
      toggle.setAttribute("aria-expanded", String(!shown));
      if (shown) shown.remove();
      else made.appendChild(qrCode(code)).scrollIntoView({ block: "nearest" });
    },
    "qr-switch",
  );
  actions.append(
    toggle,
    h("a", { class: "button", href: `${inviteTo(code)}/screen`, target: "_blank" }, "Big screen"),
  );
  const lasting = "This room is permanent: its invite works until nobody has come for 90 days.";
  const made = card(
    h("h2", {}, `Invite friends to room ${code}`),
    isPermanent && note(lasting),
    text,
    actions,
  );
  return made;
}
