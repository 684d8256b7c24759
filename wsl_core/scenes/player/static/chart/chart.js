// The part of a panel that does not move: a figure as SVG, and the map from its axes to pixels.

import { element, svgElement } from "../dom.js";
import { drawAxes, fitAxes } from "./axes.js";
import { drawMarks, textAt } from "./marks.js";
import { ownRange, stretched } from "./scales.js";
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
  /** @type {import("./lettering.js").Sheet | null} */
  #sheet = null;
  #figure;
  #ownRanges;
  #onAxesChange;

  /**
   * @param {import("../types.js").Figure} figure
   * @param {Zoom} zoom Applied when the figure is drawn, and kept up to date.
   * @param {() => void} onAxesChange
   * @param {AbortSignal} signal
   */
  constructor(figure, zoom, onAxesChange, signal) {
    this.#figure = figure;
    this.zoom = zoom;
    this.#onAxesChange = onAxesChange;
    const [x, y] = AXES.map((name) => {
      const values = figure.data.flatMap((trace) => trace[name]);
      return ownRange(figure.layout[`${name}axis`], values);
    });
    this.#ownRanges = { x, y };
    this.node.append(this.#picture);
    const free = AXES.filter((name) => !figure.layout[`${name}axis`].fixedrange);
    if (free.length) addZooming(this, free, signal);
  }

  /**
   * @param {import("./lettering.js").Sheet} sheet
   * @param {string | undefined} title Of the x axis.
   */
  draw(sheet, title) {
    const { data, layout } = this.#figure;
    this.#figure = { data, layout: { ...layout, xaxis: { ...layout.xaxis, title } } };
    this.#sheet = sheet;
    const { width, height, ink: fill, fontFamily } = sheet;
    for (const [name, value] of Object.entries({ width, height, fill, "font-family": fontFamily }))
      this.#picture.setAttribute(name, `${value}`);
    this.#redraw();
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  textAt(x, y) {
    return this.scales ? textAt(this.#figure.data, this.scales, x, y) : "";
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
    const isTied = this.#figure.layout.yaxis.scaleanchor;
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

  /** The axes and the fixed lines, on a clear ground. */
  svgUrl() {
    const markup = new XMLSerializer().serializeToString(this.#picture);
    return `data:image/svg+xml,${encodeURIComponent(markup)}`;
  }

  /** @param {Zoom} zoom */
  #show(zoom) {
    const isTooFar = AXES.some((name) => {
      const [[first, last], own] = [zoom[name] ?? this.#ownRanges[name], this.#ownRanges[name]];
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
    const [figure, sheet] = [this.#figure, this.#sheet];
    if (!sheet) return;
    const scales = fitAxes(figure.layout, { ...this.#ownRanges, ...this.zoom }, sheet);
    this.scales = scales;
    this.node.dataset.ranges = JSON.stringify([...scales.x.range, ...scales.y.range]);
    this.#picture.replaceChildren(
      ...drawAxes(figure.layout, scales, sheet),
      ...drawMarks(figure, scales, sheet),
    );
    this.#onAxesChange();
  }
}
