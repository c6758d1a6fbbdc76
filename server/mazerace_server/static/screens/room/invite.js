// The room's invite: to copy, share or scan.

import { address } from "../../net/server.js";
import { h } from "../../ui/dom.js";
import { button, card, div, note } from "../../ui/elements.js";
import { shareable } from "../../ui/sharing.js";

/** @import { Session } from "../../net/session.js" */

/** Where no other device can reach the server, it still works on this one. @param {Session} session */
export const inviteTo = ({ code, publicAddress }) =>
  publicAddress ? `${publicAddress}/rooms/${code}` : address(`rooms/${code}`);

/** Null where no other device could use it. @param {Session} session */
export function qrCode(session) {
  if (!session.publicAddress) return null;
  const invite = encodeURIComponent(inviteTo(session));
  const src = address(`api/rooms/${session.code}/qr.svg?invite=${invite}`);
  return h("img", { class: "qr", src, alt: "The invite as a QR code" });
}

/** Null where other devices can reach the server. @param {Session} session */
export function unreachableWarning({ publicAddress }) {
  if (publicAddress) return null;
  const advice = h(
    "p",
    {},
    "To let in others on this network, start it with ",
    h("code", {}, "mazerace serve --host 0.0.0.0"),
    ". Behind a proxy or a tunnel, give its address with ",
    h("code", {}, "--public-url"),
    ".",
  );
  return div("unreachable", h("b", {}, "Other devices can't reach this server."), advice);
}

/** @param {Session} session @param {string} label */
export const projectorLink = ({ code }, label) =>
  h("a", { class: "button", href: address(`rooms/${code}/screen`), target: "_blank" }, label);

/** @param {Session} session */
export function inviteCard(session) {
  const [text, actions] = shareable(inviteTo(session), "Copy invite");
  const toggleQrCode = () => {
    const shown = made.querySelector(".qr");
    toggle.setAttribute("aria-expanded", String(!shown));
    const picture = !shown && qrCode(session);
    if (picture) made.appendChild(picture).scrollIntoView({ block: "nearest" });
    shown?.remove();
  };
  const toggle = button("QR code", toggleQrCode, "qr-switch");
  toggle.hidden = !session.publicAddress;
  actions.append(toggle, projectorLink(session, "Big screen"));
  const lasting = "This room is permanent: its invite works until nobody has come for 90 days.";
  const made = card(
    h("h2", {}, `Invite friends to room ${session.code}`),
    session.room?.permanent && note(lasting),
    unreachableWarning(session),
    text,
    actions,
  );
  return made;
}
