// The daily maze: today's, the streak, the board and the days gone by.

import { playerId } from "../net/identity.js";
import { address, api } from "../net/server.js";
import { View, button, buttons, card, h, refill } from "../ui/dom.js";
import { medalTag } from "../ui/looks.js";
import { shareable } from "../ui/sharing.js";
import { row, table } from "../ui/standings.js";
import { enterNewRoom } from "../ui/starting.js";
import { loading } from "../ui/waiting.js";
import { counted, seconds } from "../ui/words.js";

/** @import { Calendar, DayEntry, RaceEntry } from "../net/protocol.js" */

/** @type {(day: string, parts: Intl.DateTimeFormatOptions) => string} */
const spoken = (day, parts) =>
  new Date(day).toLocaleDateString("en-GB", { ...parts, timeZone: "UTC" });

export default class DailyScreen extends View {
  #asked = 0;

  connectedCallback() {
    document.title = "Daily maze · Maze Race";
    this.className = "columns";
    this.#open();
  }

  /** @param {string} [day] By default, today. */
  #open(day) {
    const asked = ++this.#asked;
    loading(this, async () => {
      /** @type {[Calendar, {items: RaceEntry[]}]} */
      const [calendar, board] = await Promise.all([
        api(`players/${await playerId()}/daily${day ? `?month=${day.slice(0, 7)}` : ""}`),
        api(`boards/daily${day ? `?day=${day}` : ""}`),
      ]);
      const chosen = calendar.days.find((it) => it.day === (day ?? calendar.today));
      if (chosen && asked === this.#asked)
        refill(
          this,
          h("div", { class: "stack" }, dayCard(calendar, chosen), boardCard(board.items)),
          this.#month(calendar, chosen),
        );
    });
  }

  /** @param {Calendar} calendar @param {DayEntry} chosen */
  #month({ days, today, streak, best_streak }, chosen) {
    const first = new Date(days[0].day);
    /** @param {string} label @param {string} sign @param {number} months @param {number} date */
    const turn = (label, sign, months, date) => {
      const day = new Date(Date.UTC(first.getUTCFullYear(), first.getUTCMonth() + months, date))
        .toISOString()
        .slice(0, 10);
      return h(
        "button",
        {
          class: "quiet",
          "aria-label": label,
          "data-key": label,
          disabled: day > today,
          onclick: () => this.#open(day),
        },
        sign,
      );
    };
    const squares = days.map(({ day, attempt }) => {
      const result = attempt && (attempt.time_ms ? (attempt.medal ?? "finished") : "unfinished");
      const label = `${spoken(day, { day: "numeric", month: "long" })}${result ? `, ${result}` : ""}`;
      const square = {
        class: result,
        "aria-label": label,
        "aria-pressed": String(day === chosen.day),
        "data-key": day,
        onclick: () => this.#open(day),
      };
      return h(
        "button",
        square,
        Number(day.slice(8)),
        attempt && h("small", {}, attempt.time_ms ? "✓" : "✕"),
      );
    });
    squares[0].style.gridColumnStart = String(first.getUTCDay() || 7);
    return card(
      h(
        "p",
        { class: "streak" },
        h("b", {}, `Streak: ${counted(streak, "day")}`),
        h("span", { class: "faint" }, ` Best ${best_streak}`),
      ),
      h(
        "div",
        { class: "heading" },
        turn("Earlier month", "‹", 0, 0),
        h("h2", {}, spoken(chosen.day, { month: "long", year: "numeric" })),
        turn("Later month", "›", 1, 1),
      ),
      h(
        "div",
        { class: "month" },
        ...[..."MTWTFSS"].map((letter) =>
          h("span", { class: "faint", "aria-hidden": "true" }, letter),
        ),
        ...squares,
      ),
    );
  }
}

/** @param {Calendar} calendar @param {DayEntry} chosen */
function dayCard({ today, counts, share }, { day, about, attempt }) {
  const [isToday, isFirst] = [day === today, day === today && counts];
  // Practice names its day, so that a button drawn before midnight can't spend the next day's try.
  const race = () => enterNewRoom({ daily: true, day: isFirst ? null : day }, "race");
  const stakes = isFirst
    ? "This try counts: finish it, and your streak grows."
    : "Practice: this try doesn't count.";
  return card(
    h("h2", {}, isToday ? "Today's maze" : "An earlier day"),
    h("h1", {}, spoken(day, { weekday: "long", day: "numeric", month: "long" })),
    h("p", { class: "faint" }, `${about}. The same for everybody.`),
    attempt &&
      h(
        "p",
        {},
        h("b", {}, `Your try: ${attempt.time_ms ? seconds(attempt.time_ms) : "not finished"} `),
        medalTag(attempt.medal),
      ),
    ...(isToday && share ? shareable(share, "Copy result") : []),
    buttons(button(isFirst ? "Race today's maze" : "Practise", race, "primary big")),
    h("p", { class: "stakes" }, stakes),
  );
}

/** @param {RaceEntry[]} entries */
function boardCard(entries) {
  const rows = entries.map(({ race, name, time_ms, score }, index) =>
    row([
      index + 1,
      h("a", { href: address(`races/${race}`) }, h("bdi", {}, name)),
      seconds(time_ms ?? 0),
      score,
    ]),
  );
  return card(
    h("h2", {}, "The board"),
    rows.length
      ? table(["#", "Racer", "Time", "Score"], rows)
      : h("p", { class: "faint" }, "Nobody has finished it."),
  );
}

customElements.define("daily-screen", DailyScreen);
