// Numbers as people read them.

/** @type {(ms: number, decimals: number) => string} */
export function clock(ms, decimals) {
  const unit = 10 ** decimals;
  const ticks = Math.round((ms * unit) / 1000);
  const rest = ((ticks % (60 * unit)) / unit)
    .toFixed(decimals)
    .padStart(decimals ? 3 + decimals : 2, "0");
  return `${Math.floor(ticks / (60 * unit))}:${rest}`;
}

/** @param {number} ms */
export const seconds = (ms) =>
  ms < 59_995 ? `${(Math.round(ms / 10) / 100).toFixed(2)} s` : clock(ms, 2);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} place */
export function ordinal(place) {
  const rule = new Intl.PluralRules("en", { type: "ordinal" }).select(place);
  /** @type {Record<string, string>} */
  const endings = { one: "st", two: "nd", few: "rd" };
  return place + (endings[rule] ?? "th");
}

/** @param {string} moment */
export const dated = (moment) =>
  new Date(moment).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
