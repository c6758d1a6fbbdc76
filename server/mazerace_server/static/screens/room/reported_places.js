// The live standings where rivals are hidden, and so only the server can rank them.

import { h } from "../../ui/dom.js";
import { faint } from "../../ui/elements.js";
import { KeyedList } from "../../ui/keyed_list.js";
import { nameTag, racerLook } from "../../ui/looks.js";
import { teamShape } from "../../ui/teams.js";
import { ordinal, seconds } from "../../ui/words.js";

/** @import { Race } from "../../game/race.js" */
/** @import { Place } from "../../net/protocol.js" */
/** @import { Session } from "../../net/session.js" */

const SHOWN_TO_WATCHERS = 6;
const FITTING_A_PHONE = 4;

export class ReportedPlaces {
  #list;
  #session;
  #race;

  /** @param {HTMLElement} element @param {Session} session @param {Race} race */
  constructor(element, session, race) {
    this.#list = new KeyedList(element, (/** @type {Omit<Place, "rank" | "percent">} */ it) =>
      this.#row(it),
    );
    this.#session = session;
    this.#race = race;
    element.classList.add("reported");
  }

  /** Your own place, or "" if you have none. */
  get ownText() {
    const { places, you } = this.#race;
    const yours = places?.places.find(({ id }) => id === you);
    return yours ? `${ordinal(yours.rank)} of ${places?.racers}` : "";
  }

  update() {
    const places = this.#race.places?.places ?? this.#leaders();
    this.#list.show(
      places.map(({ id, name, look, team, time_ms }) => ({ id, name, look, team, time_ms })),
    );
    const own = places.findIndex(({ id }) => id === this.#race.you);
    // Where few fit, the leader, you and your neighbours come before the second and the third.
    const wanted = new Set([0, own, own - 1, own + 1, ...places.keys()].filter((it) => places[it]));
    const onPhone = [...wanted].slice(0, FITTING_A_PHONE);
    places.forEach(({ id, rank }, index) => {
      const row = this.#list.rowOf(id);
      row?.classList.toggle("spare", !onPhone.includes(index));
      const label = row?.firstElementChild;
      if (label && label.textContent !== String(rank)) label.textContent = String(rank);
    });
  }

  /** @returns {Place[]} */
  #leaders() {
    const [{ progress, times }, { players }] = [this.#race, this.#session];
    return progress.slice(0, SHOWN_TO_WATCHERS).map(([id, percent], index) => {
      const { name = "gone", look = 0, team = null } = players.get(id) ?? {};
      return { id, name, look, team, percent, rank: index + 1, time_ms: times.get(id) };
    });
  }

  /** @param {Omit<Place, "rank" | "percent">} place */
  #row(place) {
    const [isYours, team] = [place.id === this.#race.you, this.#session.teamOf(place)];
    return h(
      "li",
      { class: isYours && "mine" },
      faint(),
      nameTag(racerLook(place.look, isYours), place.name),
      team && teamShape(team),
      place.time_ms && h("span", { class: "good" }, seconds(place.time_ms)),
    );
  }
}
