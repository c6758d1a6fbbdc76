// A list that rebuilds only the rows that have changed, so that hundreds of names stay quick.

/** @template {{id: number}} Item */
export class KeyedList {
  /** @type {Map<number, {row: HTMLElement, state: string}>} */ #rows = new Map();
  #makeRow;

  /** @param {HTMLElement} element @param {(item: Item) => HTMLElement} makeRow */
  constructor(element, makeRow) {
    this.element = element;
    this.#makeRow = makeRow;
  }

  /** An item must hold all that its row shows. As with `refill`, the focus follows `data-key`.
   * @param {Item[]} items */
  show(items) {
    const before = this.#rows;
    const focused = this.element.contains(document.activeElement) && document.activeElement;
    this.#rows = new Map(
      items.map((item) => {
        const [state, known] = [JSON.stringify(item), before.get(item.id)];
        return [item.id, known?.state === state ? known : { row: this.#makeRow(item), state }];
      }),
    );
    for (const [id, { row }] of before) if (this.rowOf(id) !== row) row.remove();
    let next = this.element.firstElementChild;
    for (const { row } of this.#rows.values())
      if (row === next) next = row.nextElementSibling;
      else this.element.insertBefore(row, next);
    if (!focused || focused === document.activeElement) return;
    const same = this.element.querySelector(`[data-key="${focused.getAttribute("data-key")}"]`);
    if (same instanceof HTMLElement) same.focus({ preventScroll: true });
  }

  /** @param {number} id */
  rowOf(id) {
    return this.#rows.get(id)?.row;
  }
}
