// A square to paint points on, with undo. It reports all its points when a stroke ends.

import { Brush } from "./brush.js";
import { button, element } from "../dom.js";
import { traceShape } from "../shapes.js";

/**
 * @typedef {[number, number, string]} Point
 * @typedef {object} PadData
 * @property {Point[]} points
 * @property {number} opened
 * @property {string[]} labels
 * @property {import("../types.js").Style[]} styles
 * @property {boolean} sets Whether a label may be several classes.
 * @property {number} most
 */

const SIDE = 720; // in canvas pixels
const SPRAY = 0.035; // this and the next two, as shares of the side
const STRIDE = 0.012;
const ERASER = 0.06;

/** @type {WeakMap<HTMLElement, Pad>} */
const pads = new WeakMap();

/**
 * Streamlit calls this on every run.
 * @param {HTMLElement} parent
 * @param {PadData} data
 * @param {(points: Point[]) => void} report
 */
export function mountPad(parent, data, report) {
  const pad = pads.get(parent) ?? new Pad(data);
  pads.set(parent, pad);
  if (!pad.node.isConnected) parent.append(pad.node);
  pad.report = report;
  pad.follow(data);
}

class Pad {
  /** @type {(points: Point[]) => void} */
  report = () => {};
  /** @type {Point[][]} */
  #earlier = [];
  /** @type {number[] | null} Where the stroke last left a mark. */
  #last = null;
  #canvas = element("canvas", { width: `${SIDE}`, height: `${SIDE}`, "aria-label": "Drawing pad" });
  #count = element("span", { role: "status" });
  #undo = button("Undo", "Undo", () => this.#takeBack());

  /** @param {PadData} data */
  constructor(data) {
    this.data = data;
    this.points = data.points;
    this.brush = new Brush(data);
    const clear = button("Clear", "Clear", () => {
      this.#replace([]);
      this.report(this.points);
    });
    const footer = element("div", {}, this.#undo, clear, this.#count);
    this.node = element("div", { class: "dl-pad" }, this.brush.node, this.#canvas, footer);

    this.#canvas.addEventListener("pointerdown", (event) => {
      if (event.button || !event.isPrimary) return;
      this.#canvas.setPointerCapture(event.pointerId);
      this.#earlier.push(this.points);
      this.#last = this.#place(event);
      for (let i = 0; i < 3; i++) this.#dab(this.#last);
      this.#paint();
    });
    this.#canvas.addEventListener("pointermove", (event) => {
      if (this.#last && event.isPrimary) this.#drag(this.#last, this.#place(event));
    });
    this.#canvas.addEventListener("lostpointercapture", () => {
      if (!this.#last) return;
      this.#last = null;
      if (this.points.length === this.#earlier.at(-1)?.length) this.#earlier.pop();
      else this.report(this.points);
      this.#paint();
    });
  }

  /** @param {PadData} data */
  follow(data) {
    if (data.opened !== this.data.opened) this.#replace(data.points);
    this.data = data;
    this.#paint();
  }

  /** @param {Point[]} points */
  #replace(points) {
    this.#earlier.push(this.points);
    this.points = points;
    this.#paint();
  }

  #takeBack() {
    this.points = this.#earlier.pop() ?? this.points;
    this.#paint();
    this.report(this.points);
  }

  /** @param {PointerEvent} event */
  #place({ clientX, clientY }) {
    const { left, bottom, width, height } = this.#canvas.getBoundingClientRect();
    return [(clientX - left) / width, (bottom - clientY) / height];
  }

  /**
   * Marks are evenly spaced, however fast the pointer moves.
   * @param {number[]} from
   * @param {number[]} to
   */
  #drag(from, to) {
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    for (let along = STRIDE; along <= length; along += STRIDE) {
      this.#last = from.map((start, axis) => start + ((to[axis] - start) * along) / length);
      this.#dab(this.#last);
    }
    this.#paint();
  }

  /** @param {number[]} place */
  #dab([x, y]) {
    const { label } = this.brush;
    if (label === null) {
      this.points = this.points.filter((point) => Math.hypot(point[0] - x, point[1] - y) > ERASER);
      return;
    }
    const reach = SPRAY * Math.sqrt(-2 * Math.log(1 - Math.random()));
    const angle = 2 * Math.PI * Math.random();
    const at = [x + reach * Math.cos(angle), y + reach * Math.sin(angle)];
    if (at.some((value) => value < 0 || value > 1) || this.points.length >= this.data.most) return;
    /** @type {Point} */
    const point = [+at[0].toFixed(3), +at[1].toFixed(3), label];
    this.points = [...this.points, point];
  }

  #paint() {
    const context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
    this.brush.show(this.points.map((point) => point[2]));
    context.clearRect(0, 0, SIDE, SIDE);
    context.lineWidth = 5;
    for (const [across, up, label] of this.points) {
      const [x, y, styles] = [across * SIDE, (1 - up) * SIDE, this.brush.stylesOf(label)];
      const sweep = (2 * Math.PI) / styles.length;
      styles.forEach(({ colour, shape }, k) => {
        context.fillStyle = context.strokeStyle = colour;
        context.beginPath();
        if (styles.length === 1) {
          traceShape(context, shape, x, y, 7);
          context.fill();
        } else {
          context.arc(x, y, 8, k * sweep, (k + 1) * sweep);
          context.stroke();
        }
      });
    }
    this.#undo.disabled = !this.#earlier.length;
    const limit = this.points.length >= this.data.most ? ", which is the most" : "";
    this.#count.textContent = `${this.points.length} points${limit}`;
  }
}
