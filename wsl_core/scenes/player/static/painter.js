// Draws a panel's layers on the canvas under its axes, and says what lies under a pointer.

import { element } from "./dom.js";
import { stateOf } from "./layers/bitmaps.js";
import * as kinds from "./layers/index.js";
import { Track } from "./unpack.js";

/**
 * @typedef {import("./types.js").View} View
 * @typedef {import("./types.js").Layer} Layer
 */

/** @type {Record<string, import("./layers/index.js").Kind<any>>} */
const LAYERS = kinds;

export class Painter {
  canvas = element("canvas");
  /** @type {View | null} */
  #view = null;
  #paintedFor = "";

  /**
   * @param {import("./types.js").Scene} scene
   * @param {import("./timeline.js").Timeline} timeline
   * @param {() => Layer[]} layers Those that are switched on.
   */
  constructor(scene, timeline, layers) {
    this.scene = scene;
    this.timeline = timeline;
    this.layers = layers;
  }

  get isReady() {
    return this.#view !== null;
  }

  /** @param {import("./chart/chart.js").Chart} chart */
  fitTo(chart) {
    if (!chart.scales) return;
    const context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    this.canvas.width = Math.round(chart.node.clientWidth * devicePixelRatio);
    this.canvas.height = Math.round(chart.node.clientHeight * devicePixelRatio);
    context.scale(devicePixelRatio, devicePixelRatio);
    const style = getComputedStyle(chart.node);
    const [ink, { x, y }] = [style.color, chart.scales];
    const spacing = Math.sqrt((x.length * y.length) / this.scene.rows.names.length);
    this.#view = {
      context,
      x,
      y,
      frame: 0,
      from: 0,
      blend: 1,
      selected: null,
      styles: this.scene.styles,
      rowStyles: this.scene.rows.styles,
      radius:
        Math.max(1.6, Math.min(5.5, spacing / 6.3)) * (Object.keys(chart.zoom).length ? 1.4 : 1),
      ink,
      paper: style.getPropertyValue("--st-background-color") || "white",
      accent: style.getPropertyValue("--st-primary-color") || ink,
      font: `${style.fontSize} ${style.fontFamily}`,
      themed: (colour) => (colour === this.scene.ink ? ink : colour),
      cache: new WeakMap(),
      isVector: false,
    };
    // Once, since setting a font makes the browser bring the page's styles up to date.
    context.font = this.#view.font;
    this.#paintedFor = "";
  }

  /** @param {boolean} isForced */
  paint(isForced = false) {
    const view = this.#now();
    if (!view) return;
    // Most steps leave most charts as they were.
    const layers = this.#visible();
    const lit = layers.some(({ kind }) => LAYERS[kind].light) ? this.timeline.lit : [];
    const state = [
      this.layers().map((layer) => layers.includes(layer)), // some take turns
      ...layers.map((layer) => {
        const own = forLayer(layer, view);
        return layer.kind === "Cursor" ? [own.frame, own.blend] : stateOf(layer, own);
      }),
      ...lit.map((rows) => [rows.length, rows[0], rows.at(-1), view.selected]),
    ].join(";");
    if (state === this.#paintedFor && !isForced) return;
    this.#paintedFor = state;
    const { width, height } = this.canvas;
    view.context.clearRect(0, 0, width / devicePixelRatio, height / devicePixelRatio);
    this.#draw(view);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {boolean} isVector
   */
  paintOn(context, isVector) {
    const view = this.#now();
    if (!view) return;
    context.font = view.font;
    this.#draw({ ...view, context, isVector });
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {import("./types.js").Hit | null} Null outside the axes.
   */
  hit(x, y) {
    const view = this.#now();
    const within = (/** @type {import("./types.js").Axis} */ axis, /** @type {number} */ pixel) =>
      pixel >= axis.start && pixel < axis.start + axis.length;
    if (!view || !within(view.x, x) || !within(view.y, y)) return null;
    const hits = this.#visible().map((layer) => LAYERS[layer.kind].pick?.(layer, view, x, y));
    const text = hits.flatMap((hit) => hit?.text ?? []).join("\n");
    return Object.assign({}, ...hits.reverse(), { text });
  }

  /**
   * @param {number[]} xs The two sides of a box.
   * @param {number[]} ys
   */
  rowsWithin(xs, ys) {
    const view = this.#now();
    if (!view) return [];
    return this.#visible().flatMap(
      (layer) => LAYERS[layer.kind].rowsWithin?.(layer, view, xs, ys) ?? [],
    );
  }

  #now() {
    const { frame, from, blend, selected } = this.timeline;
    return this.#view && Object.assign(this.#view, { frame, from, blend, selected });
  }

  /** @param {View} view */
  #draw(view) {
    const { context, x, y } = view;
    /** @type {(layer: Layer, draw: (view: View) => void) => void} */
    const withinAxes = (layer, draw) => {
      context.save();
      context.beginPath();
      context.rect(x.start, y.start, x.length, y.length);
      if (!LAYERS[layer.kind].overflows) context.clip();
      context.beginPath();
      draw(forLayer(layer, view));
      context.restore();
    };
    const layers = this.#visible();
    for (const layer of layers) {
      const { draw } = LAYERS[layer.kind];
      if (draw) withinAxes(layer, (own) => draw(layer, own));
    }
    for (const rows of this.timeline.lit) {
      for (const layer of layers) {
        const { light } = LAYERS[layer.kind];
        if (light) withinAxes(layer, (own) => light(layer, own, rows));
      }
    }
  }

  #visible() {
    const hasFrame = (/** @type {unknown} */ value) =>
      !(value instanceof Track) || value.slot(this.timeline.frame) >= 0;
    return this.layers().filter((layer) => Object.values(layer).every(hasFrame));
  }
}

/**
 * @param {Layer} layer
 * @param {View} view
 */
function forLayer(layer, view) {
  return LAYERS[layer.kind].glides ? view : { ...view, blend: 1 };
}
