// A worked example: its points beside the tables of one step. See by_hand/slides.py.

import { pointAt, waitForAnswer } from "../veil.js";
import { button, element } from "../dom.js";
import { glyph } from "../legend.js";
import {
  isPresenting,
  present,
  STEPLESS,
  stopPresentingIfLeft,
  togglePresenting,
  writeAddress,
} from "../sharing.js";
import { drawPlane } from "./plane.js";

/**
 * @typedef {{text: string, points: number[], how: string, is_marked: boolean}} Cell
 * @typedef {{caption: string, header: Cell[], rows: Cell[][]}} Table
 * @typedef {object} Slide
 * @property {string} name
 * @property {string} text
 * @property {Table[]} tables
 * @property {number[]} labels
 * @property {number[][] | null} weights
 * @property {number[][]} links
 * @property {number[][]} choices
 * @typedef {object} Example
 * @property {string} view Examples with the same view keep the visitor's step.
 * @property {number} opening
 * @property {{question: string, frame: number} | null} veil
 * @property {number[][]} points
 * @property {string[]} places
 * @property {string[]} axes
 * @property {import("../types.js").Style[]} styles
 * @property {boolean[][] | null} candidates
 * @property {Slide[]} slides
 * @typedef {(edit: {point: number, x?: number, y?: number, label?: number}) => void} Edit
 */

const HINT = "Point at a number to see how it is made, and which points it is about.";
const STEP_MS = 1200;

/** @type {WeakMap<HTMLElement, Worked>} */
const mounted = new WeakMap();

/**
 * @param {HTMLElement} parent
 * @param {Example} example
 * @param {Edit} [edit] Without a server there is none.
 */
export function mountWorked(parent, example, edit) {
  const before = mounted.get(parent);
  const leave = () => {
    unmountWorked(parent);
    stopPresentingIfLeft();
  };
  if (JSON.stringify(before?.example) === JSON.stringify(example)) return leave;
  const focused = /** @type {HTMLElement | null} */ (document.activeElement)?.dataset?.focus;
  const step = before?.example.view === example.view ? before.example.slides[before.at] : null;
  unmountWorked(parent);
  if (!isPresenting()) present();
  writeAddress(STEPLESS);
  const worked = new Worked(example, edit);
  mounted.set(parent, worked);
  parent.append(worked.node);
  const same = example.slides.findIndex((slide) => slide.name === step?.name);
  worked.show(same >= 0 ? same : step ? Infinity : example.opening, focused);
  return leave;
}

/** @param {HTMLElement} parent */
export function unmountWorked(parent) {
  mounted.get(parent)?.destroy();
  mounted.delete(parent);
}

class Worked {
  at = 0;
  #listeners = new AbortController();
  #timer = 0;
  #steps = element("div", { class: "dl-steps", role: "group", "aria-label": "Steps" });
  #text = element("p", { class: "dl-says", "aria-live": "polite" });
  #plane = element("div", { class: "dl-plane" });
  #tables = element("div", { class: "dl-tables" });
  #how = element("p", { class: "dl-how" }, HINT);

  /**
   * @param {Example} example
   * @param {Edit} [edit]
   */
  constructor(example, edit) {
    this.example = example;
    this.edit = edit;
    const { signal } = this.#listeners;
    /** The last step that may show. */
    this.limit = waitForAnswer(example.veil, () => this.#playOn(), signal)?.frame ?? null;
    const key = example.styles.map((s) =>
      element("span", { class: "dl-key" }, glyph(s.shape, s.colour), s.name),
    );
    const left = element("div", {}, this.#plane, element("div", { class: "dl-legend" }, ...key));
    const body = element(
      "div",
      { class: "dl-sides" },
      left,
      element("div", {}, this.#how, this.#tables),
    );
    this.node = element(
      "div",
      { class: "dl-player dl-worked", "aria-busy": "false" },
      this.#steps,
      this.#text,
      body,
    );
    for (const type of ["pointerover", "focusin"])
      this.node.addEventListener(type, (event) =>
        this.#light(/** @type {Element} */ (event.target)),
      );
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal });
  }

  /**
   * @param {number} at
   * @param {string} [focused] What is to keep the focus, although it is made anew.
   */
  show(at, focused = /** @type {HTMLElement | null} */ (document.activeElement)?.dataset?.focus) {
    clearTimeout(this.#timer);
    const slides = this.example.slides.slice(0, (this.limit ?? Infinity) + 1);
    this.at = Math.max(0, Math.min(slides.length - 1, at));
    const slide = slides[this.at];
    this.#steps.replaceChildren(
      ...slides.map(({ name }, place) => {
        const step = button(name, name, () => this.show(place));
        [step.ariaPressed, step.dataset.focus] = [`${place === this.at}`, `step ${place}`];
        return step;
      }),
    );
    this.#text.textContent = slide.text;
    const edit = this.limit === null ? this.edit : undefined;
    const onPick = (/** @type {number} */ point) => pointAt(point, `Point ${point + 1}`);
    this.#plane.replaceChildren(drawPlane(this.example, slide, edit, onPick));
    this.#tables.replaceChildren(
      ...slide.tables.map(tableOf),
      edit ? this.#choices(slide, edit) : "",
    );
    const again = this.node.querySelector(`[data-focus="${focused}"]`);
    /** @type {HTMLElement | null} */ (again)?.focus({ preventScroll: true });
  }

  destroy() {
    clearTimeout(this.#timer);
    this.#listeners.abort();
    this.node.remove();
  }

  #playOn() {
    this.limit = null;
    this.show(Math.min(this.at + 1, this.example.opening));
    if (this.at < this.example.opening) this.#timer = setTimeout(() => this.#playOn(), STEP_MS);
  }

  /**
   * @param {Slide} slide
   * @param {Edit} edit
   */
  #choices({ choices }, edit) {
    const buttons = choices.map(([point, label]) => {
      const said = `${point + 1} → ${this.example.styles[label].name}`;
      const choice = button(`Start with ${said}`, said, () => edit({ point, label }));
      Object.assign(choice.dataset, { points: `${point}`, focus: `choice ${point}` });
      return choice;
    });
    const about = "Choose others. The rest then move as they must:";
    return buttons.length
      ? element("div", { class: "dl-picks" }, element("p", {}, about), ...buttons)
      : "";
  }

  /**
   * A number lights its points, and a point its numbers.
   * @param {Element} target
   */
  #light(target) {
    /** @type {HTMLElement | null} */
    const source = target.closest("[data-points]");
    const pointsOf = (/** @type {HTMLElement | null} */ node) =>
      node?.dataset.points?.split(" ") ?? [];
    const isMark = (/** @type {Element | null} */ node) => node instanceof SVGElement;
    const lit = pointsOf(source).filter(Boolean);
    for (const node of /** @type {NodeListOf<HTMLElement>} */ (
      this.node.querySelectorAll("[data-points]")
    )) {
      const own = pointsOf(node);
      const isTied = isMark(source)
        ? own.includes(lit[0])
        : isMark(node) && own.every((p) => lit.includes(p));
      node.classList.toggle("dl-lit", node === source || isTied);
    }
    this.#how.textContent = source?.dataset.how || HINT;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const isTaken = /** @type {Element} */ (event.target).closest(
      "input, textarea, select, [role=slider]",
    );
    if (event.altKey || event.ctrlKey || event.metaKey || event.defaultPrevented || isTaken) return;
    const to = { ArrowLeft: this.at - 1, ArrowRight: this.at + 1, Home: 0, End: Infinity }[
      event.key
    ];
    if (event.key === "p" || (event.key === "Escape" && isPresenting())) togglePresenting(STEPLESS);
    if (to === undefined) return;
    event.preventDefault();
    this.show(to);
  }
}

/** @param {Table} table */
function tableOf({ caption, header, rows }) {
  /** @type {(tag: "th" | "td", cell: Cell) => HTMLElement} */
  const cellOf = (tag, { text, points, how, is_marked }) => {
    const node = element(tag, { "data-points": points.join(" ") }, text);
    if (how) Object.assign(node, { tabIndex: 0 }).dataset.how = `${text}: ${how}`;
    node.classList.toggle("dl-marked", is_marked);
    return node;
  };
  return element(
    "table",
    {},
    element("caption", {}, caption),
    element("tr", {}, ...header.map((cell) => cellOf("th", cell))),
    ...rows.map((row) => element("tr", {}, ...row.map((cell) => cellOf("td", cell)))),
  );
}
