// Asks about one row at a time. Each answer is stored, and the next row shown, without the server.

import { pictureOf } from "../contents.js";
import { element } from "../dom.js";
import { changes, isUnsaved, now, read, write } from "./stored.js";

const WATCHING_MS = 300;
const UNSAVED =
  "This browser cannot keep your answers: its storage is full or blocked. Download them before you leave.";

/**
 * @typedef {object} Card
 * @property {number} row
 * @property {string} title
 * @property {[string, string][]} cells
 * @property {number[] | null} picture Its shades, line by line.
 * @property {number | null} truth
 *
 * @typedef {object} Questions
 * @property {string} record
 * @property {string} topic
 * @property {string} keeper
 * @property {Card[]} cards In the order to ask them.
 * @property {{label: number, words: string, key: string}[]} choices
 * @property {number | null} size Of an audit. A review has none.
 * @property {number | null} picked A row to ask about even if it has an answer.
 * @property {string} why
 */

/** @type {(parent: any, data: Questions) => void} */
export function ask(parent, data) {
  (parent.asker ??= new Asker(parent)).take(data);
}

class Asker {
  /** @type {Questions} */ data = /** @type {any} */ ({});
  /** @type {Card | undefined} */ card;
  /** @type {Card | undefined} Stays while the run repeats, since its reader has begun on it. */ held;
  /** @type {number | null} */ picked = null;
  /** @type {number | undefined} */ timer;

  /** @param {HTMLElement} parent */
  constructor(parent) {
    this.title = element("strong");
    this.count = element("span");
    this.choices = element("div", { class: "dl-choices" });
    this.content = element("dl");
    this.warning = element("p", { class: "dl-unsaved" });
    this.undo = button("Undo", "Backspace", () => this.takeBack());
    this.watch = button("", "", () => this.setWatching(!this.timer));
    const head = element("p", {}, this.title, this.count);
    head.role = "status";
    const tools = element("div", { class: "dl-choices" }, this.undo, this.watch);
    this.root = element(
      "div",
      { class: "dl-asking" },
      head,
      this.choices,
      tools,
      this.warning,
      this.content,
    );
    this.root.tabIndex = 0;
    parent.append(this.root);
    this.stop = new AbortController();
    const { signal } = this.stop;
    changes.addEventListener("change", () => this.isThere() && this.draw(), { signal });
    addEventListener("keydown", (e) => this.isThere() && this.onKey(e), { signal, capture: true });
  }

  isThere() {
    if (!this.root.isConnected) this.stop.abort();
    return this.root.isConnected;
  }

  /** @param {Questions} data */
  take(data) {
    const before = this.data;
    this.data = data;
    if (data.topic !== before.topic || data.record !== before.record) {
      this.held = this.card = undefined;
      this.choices.replaceChildren(
        ...data.choices.map(({ label, words, key }) =>
          button(words, key, () => this.answer(label)),
        ),
      );
    }
    if (data.picked !== before.picked) this.picked = data.picked;
    this.draw();
  }

  /** The names and the rows of the answers that were given together, the earliest first. */
  batches() {
    return Object.entries(read(this.data.record))
      .filter(([name, [, pairs]]) => name.startsWith(`${this.data.topic} #`) && pairs)
      .map(([name, [, pairs]]) => ({ name, rows: pairs.map((/** @type {number[]} */ p) => p[0]) }))
      .sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  draw() {
    const { cards, size, why, record } = this.data;
    const answered = new Set(this.batches().flatMap((batch) => batch.rows));
    if (this.held && answered.has(this.held.row)) this.held = undefined;
    const card =
      cards.find(({ row }) => row === this.picked) ??
      this.held ??
      cards.find(({ row }) => !answered.has(row));
    if (card?.row !== this.card?.row || !card) this.content.replaceChildren(...contents(card));
    this.card = card;
    const isDone = size ? answered.size >= size : !cards.length;
    this.title.textContent = card?.title ?? (isDone ? "Every row is answered." : "Fetching rows…");
    this.count.textContent = size ? `${answered.size} of ${size} checked` : card ? why : "";
    this.choices.hidden = !card;
    this.undo.hidden = !size;
    this.undo.disabled = !answered.size;
    this.watch.hidden = !size || (!this.timer && (card?.truth ?? null) === null);
    this.watch.textContent = this.timer ? "Stop answering" : "Watch it answer itself";
    this.warning.textContent = isUnsaved(record) ? UNSAVED : "";
    if (isDone && this.timer) this.setWatching(false);
  }

  /**
   * @param {number} label
   * @param {boolean} isFromTheTruth
   */
  answer(label, isFromTheTruth = false) {
    if (!this.card) return;
    const { record, topic, keeper, size } = this.data;
    const time = now(read(record));
    /** @type {import("./stored.js").Entries} */
    const entries = { [`${topic} #${time}`]: [time, [[this.card.row, label]]] };
    if (isFromTheTruth) entries[`${topic} from the truth`] = [time, true];
    this.picked = null;
    write(record, entries, keeper);
    if (!size) this.held = this.card;
  }

  takeBack() {
    const { record, keeper } = this.data;
    const last = this.batches().at(-1);
    this.setWatching(false);
    if (last) write(record, { [last.name]: [now(read(record)), null] }, keeper);
  }

  /** @param {boolean} isOn */
  setWatching(isOn) {
    const step = () => {
      if (!this.isThere() || this.card?.truth === null) this.setWatching(false);
      else if (this.card) this.answer(this.card.truth ?? 0, true);
    };
    clearInterval(this.timer);
    this.timer = isOn ? setInterval(step, WATCHING_MS) : undefined;
    this.draw();
  }

  /**
   * An audit has its dialog's keys. A review shares the page with the player, so it needs the focus.
   * @param {KeyboardEvent} event
   */
  onKey(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const isOurs = this.data.size ? !target.closest("input") : this.root.contains(target);
    if (!isOurs || event.ctrlKey || event.metaKey || event.altKey) return;
    const choice = this.data.choices.find(({ key }) => key === event.key.toLowerCase());
    if (!choice && !(event.key === "Backspace" && this.data.size)) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat) return; // a key held down would answer rows that nobody saw
    if (choice) this.answer(choice.label);
    else this.takeBack();
  }
}

/** @param {Card | undefined} card */
function contents(card) {
  const cells = (card?.cells ?? []).map(([name, text]) => {
    const parts = [element("dt", {}, name), element("dd", {}, text || "–")];
    return element("div", { class: text.length > 24 ? "dl-long" : "" }, ...parts);
  });
  return card?.picture ? [pictureOf(card.picture, "black"), ...cells] : cells;
}

/**
 * @param {string} words
 * @param {string} key
 * @param {() => void} action
 */
function button(words, key, action) {
  const node = element("button", {}, words, ...(key ? [element("kbd", {}, key)] : []));
  if (words) Object.assign(node, { ariaLabel: words, ariaKeyShortcuts: key });
  node.addEventListener("click", action);
  return node;
}
