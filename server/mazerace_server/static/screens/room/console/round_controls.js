// The top of the console: where the cup has got to, and the button that starts or ends a round.

import { View, fill, h, setText } from "../../../ui/dom.js";
import { button, buttons, note } from "../../../ui/elements.js";
import { clock, counted } from "../../../ui/words.js";
import { roundName } from "../round_name.js";

export class RoundControls extends View {
  #title = h("h1");
  #status = note();
  #start = button("", () => this.#begin(), "primary big");
  #end = button("End the round now", () => this.#endRace(), "big");
  #session;

  /** @param {import("../../../net/session.js").Session} session @param {Node[]} others */
  constructor(session, ...others) {
    super();
    this.#session = session;
    this.className = "card";
    fill(this, this.#title, this.#status, buttons(this.#start, this.#end, ...others));
  }

  connectedCallback() {
    this.every(250, () => this.update());
  }

  update() {
    const { race, isBetweenRaces, racerCount } = this.#session;
    setText(this.#title, this.#isCupOver ? "The cup is over" : roundName(this.#session));
    setText(this.#status, this.#statusText());
    setText(this.#start, this.#isCupOver ? "Start a new cup" : "Start");
    this.#start.hidden = Boolean(race);
    this.#start.disabled = !isBetweenRaces || !racerCount;
    this.#end.hidden = !race;
  }

  get #isCupOver() {
    const { results, hasRoundsLeft } = this.#session;
    return (results?.cup?.rounds ?? 0) > 1 && !hasRoundsLeft;
  }

  #statusText() {
    const { race, isBetweenRaces, secondsToStart, racerCount } = this.#session;
    if (race) {
      const left = clock(Math.max(0, race.endsAt - race.elapsed), 0);
      return `${race.times.size} of ${race.start.racers.length} finished · ${left} left`;
    }
    if (!isBetweenRaces) return secondsToStart ? `Starting in ${secondsToStart}…` : "Starting…";
    if (!racerCount) return "Nobody has joined yet.";
    return `${counted(racerCount, "racer")} here. Nothing starts until you say.`;
  }

  #begin() {
    const question = "Start a new cup? This one's table and spreadsheet will be replaced.";
    if (!this.#isCupOver || confirm(question)) this.#session.ask({ type: "begin" });
  }

  #endRace() {
    const running = counted(this.#session.race?.stillRunning.length ?? 0, "racer");
    if (confirm(`End the round now? ${running} still running will get no points.`))
      this.#session.ask({ type: "end_race" });
  }
}

customElements.define("round-controls", RoundControls);
