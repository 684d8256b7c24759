// A panel's axes: their picture, their zoom, and the map from their values to pixels.

import { element, svgElement } from "../dom.js";
import { drawAxes, fitAxes } from "./axes.js";
import { stretched } from "./scales.js";
import { addZooming } from "./zooming.js";

/**
 * @typedef {import("./scales.js").Range} Range
 * @typedef {{x?: Range, y?: Range}} Zoom The ranges of the zoomed axes.
 */

const AXES = /** @type {const} */ (["x", "y"]);
const MOST_ZOOM = 1e6; // either way. Much further, a pixel is less than a rounding error.

export class Chart {
  node = element("div", { class: "dl-plot" });
  /** @type {import("./axes.js").Scales | null} Once it is drawn. */
  scales = null;
  #picture = svgElement("svg", { "text-anchor": "middle" });
  /** @type {import("./axes.js").Sheet | null} */
  #sheet = null;
  #axes;
  #onAxesChange;

  /**
   * @param {import("./axes.js").Axes} axes
   * @param {Zoom} zoom Applied when the axes are drawn, and kept up to date.
   * @param {() => void} onAxesChange
   */
  constructor(axes, zoom, onAxesChange) {
    this.#axes = axes;
    this.zoom = zoom;
    this.#onAxesChange = onAxesChange;
    this.node.append(this.#picture);
    const free = AXES.filter((name) => !axes[name].fixed);
    this.beginDrag = free.length ? addZooming(this, free) : null;
  }

  /**
   * @param {import("./axes.js").Sheet} sheet
   * @param {string} ink
   * @param {string} title Of the x axis.
   */
  draw(sheet, ink, title) {
    this.#axes = { ...this.#axes, x: { ...this.#axes.x, title } };
    this.#sheet = sheet;
    const { width, height, fontFamily } = sheet;
    const look = { width, height, fill: ink, "font-family": fontFamily };
    for (const [name, value] of Object.entries(look)) this.#picture.setAttribute(name, `${value}`);
    this.#redraw();
  }

  /**
   * @param {import("./axes.js").Scales} scales Those on which the pixels were taken.
   * @param {Partial<Record<"x" | "y", number[]>>} spans The pixels that are to fill each axis.
   * @param {Record<"x" | "y", number>} from The pixel at which the drag began.
   */
  zoomTo(scales, spans, from) {
    const [x, y] = AXES.map((name) => {
      const { range, start, length } = scales[name];
      const shares = spans[name]?.map((pixel) => (pixel - start) / length);
      // Pixels count downwards, and ranges upwards.
      const ends = name === "x" ? shares : shares?.map((share) => 1 - share).reverse();
      return /** @type {Range} */ (ends?.map((end) => range[0] + end * (range[1] - range[0])));
    });
    // With one scale for both, a drag along one axis takes the other with it.
    const isTied = this.#axes.has_one_scale;
    const rest = (/** @type {"x" | "y"} */ name, /** @type {"x" | "y"} */ other) => {
      const [first, last] = spans[other] ?? [];
      const [factor, { range, toValue }] = [(last - first) / scales[other].length, scales[name]];
      return isTied ? stretched(range, factor, toValue(from[name])) : this.zoom[name];
    };
    this.#show({ x: x ?? rest("x", "y"), y: y ?? rest("y", "x") });
  }

  /**
   * @param {number} factor
   * @param {(number | undefined)[]} centre By default, the middle of the view.
   */
  zoomBy(factor, centre) {
    const { scales } = this;
    if (!scales) return;
    const [x, y] = AXES.map((name, i) => stretched(scales[name].range, 1 / factor, centre[i]));
    this.#show({ x, y });
  }

  zoomOut() {
    this.#show({});
  }

  /** On a clear ground. */
  svgUrl() {
    const markup = new XMLSerializer().serializeToString(this.#picture);
    return `data:image/svg+xml,${encodeURIComponent(markup)}`;
  }

  /** @param {Zoom} zoom */
  #show(zoom) {
    const isTooFar = AXES.some((name) => {
      const own = this.#axes[name].range;
      const [first, last] = zoom[name] ?? own;
      return Math.abs(Math.log((last - first) / (own[1] - own[0]))) > Math.log(MOST_ZOOM);
    });
    if (isTooFar) return;
    for (const name of AXES) {
      if (zoom[name]) this.zoom[name] = zoom[name];
      else delete this.zoom[name];
    }
    this.#redraw();
  }

  #redraw() {
    const [axes, sheet] = [this.#axes, this.#sheet];
    if (!sheet) return;
    const scales = fitAxes(axes, { x: axes.x.range, y: axes.y.range, ...this.zoom }, sheet);
    this.scales = scales;
    const { x, y } = scales;
    this.node.dataset.ranges = JSON.stringify([...x.range, ...y.range]);
    const box = { x: x.start, y: y.start, width: x.length, height: y.length };
    const area = svgElement("rect", { ...box, fill: "none", class: "dl-area" });
    this.#picture.replaceChildren(...drawAxes(axes, scales, sheet), area);
    this.#onAxesChange();
  }
}
