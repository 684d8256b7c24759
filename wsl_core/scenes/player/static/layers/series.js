// Bars, lines, and the marks that follow the current frame.

import { written } from "../chart/scales.js";
import { shortNumber } from "../dom.js";
import { traceShape } from "../shapes.js";
import { nearest, pixels } from "./points.js";

/**
 * @typedef {import("../types.js").Track} Track
 * @typedef {import("../types.js").View} View
 * @typedef {{colour: string, glyph: string, width: number}} Stroke
 * @typedef {{left: Track, right: Track, bottom: Track, top: Track}} Boxes
 */

export const NEAR_PIXELS = 20;
/** @type {Record<string, number[]>} */
const DASHES = { line: [], dash: [9, 9], dot: [3, 3] };

/** @type {(look: Stroke, view: View) => void} */
export function stroke({ colour, glyph, width }, { context, themed }) {
  context.setLineDash(DASHES[glyph]);
  Object.assign(context, { strokeStyle: themed(colour), lineWidth: width }).stroke();
}

/** @type {(layer: Boxes, view: View) => Float32Array[]} Lefts, bottoms, rights and tops. */
function sidesOf({ left, right, bottom, top }, view) {
  return [...pixels({ x: left, y: bottom }, view), ...pixels({ x: right, y: top }, view)];
}

/** @type {import("./index.js").Kind<Boxes & {colours: string[], notes: string[]}>} */
export const Bars = {
  glides: true,
  draw(layer, view) {
    const [lefts, bottoms, rights, tops] = sidesOf(layer, view);
    lefts.forEach((left, i) => {
      const width = Math.max(0, rights[i] - left - 0.6);
      view.context.fillStyle = view.themed(layer.colours[i % layer.colours.length]);
      view.context.fillRect(left, tops[i], width, bottoms[i] - tops[i]);
    });
  },
  pick(layer, view, x, y) {
    const [lefts, bottoms, rights, tops] = sidesOf(layer, view);
    const distances = layer.notes.map((_, i) =>
      Math.hypot(
        Math.max(lefts[i] - x, 0, x - rights[i]),
        Math.max(tops[i] - y, 0, y - bottoms[i]),
      ),
    );
    return { text: layer.notes[distances.indexOf(Math.min(NEAR_PIXELS, ...distances))] };
  },
};

/** @type {import("./index.js").Kind<{x: Track, y: Track, name: string, holds: boolean} & Stroke>} */
export const Line = {
  glides: true,
  draw(layer, view) {
    const [[xs, ys], { context }] = [pixels(layer, view), view];
    if (xs.length === 1) {
      traceShape(context, "circle", xs[0], ys[0], 3);
      return Object.assign(context, { fillStyle: view.themed(layer.colour) }).fill();
    }
    xs.forEach((x, i) => {
      if (layer.holds && i) context.lineTo(x, ys[i - 1]);
      context.lineTo(x, ys[i]);
    });
    stroke(layer, view);
  },
  pick(layer, view, x, y) {
    const at = layer.name ? nearest(layer, view, x, y, NEAR_PIXELS) : -1;
    if (at < 0) return null;
    const [across, up] = [layer.x, layer.y].map((track) => track.at(view.frame)[at]);
    const said = (/** @type {number} */ value) => written(value, Number.isInteger(value) ? 12 : 4);
    return { text: `${layer.name}: ${said(up)} at ${said(across)}` };
  },
};

/** @type {import("./index.js").Kind<{x: Track, y: Track, shape: string, radius: number, name: string}>} */
export const Symbols = {
  draw(layer, view) {
    const [xs, ys] = pixels(layer, view);
    xs.forEach((x, i) => traceShape(view.context, layer.shape, x, ys[i], layer.radius));
    Object.assign(view.context, { fillStyle: view.ink }).fill();
  },
  pick(layer, view, x, y) {
    const at = nearest(layer, view, x, y, NEAR_PIXELS);
    return at < 0 ? null : { text: `${layer.name}: ${written(layer.x.at(view.frame)[at])}` };
  },
};

/** @type {import("./index.js").Kind<{x: Track, label: string}>} */
export const Rule = {
  glides: true,
  draw(layer, view) {
    const { context, x, y, ink } = view;
    const at = x.toPixel(layer.x.during(view)[0]);
    if (at > x.start + x.length + 1) return;
    context.setLineDash([5, 4]);
    context.strokeStyle = context.fillStyle = ink;
    context.lineWidth = 1.5;
    context.moveTo(at, y.start);
    context.lineTo(at, y.start + y.length);
    context.stroke();
    const fitsRight = at + 6 + context.measureText(layer.label).width < x.start + x.length;
    context.textAlign = fitsRight ? "left" : "right";
    context.textBaseline = "top";
    context.fillText(layer.label, at + (fitsRight ? 5 : -5), y.start + 1);
  },
};

/** @type {import("./index.js").Kind<{x: Track}>} */
export const Cursor = {
  glides: true,
  draw(layer, { context, x, y, frame, from, blend, ink, paper }) {
    const [before, now] = [from, frame].map((each) => x.toPixel(layer.x.at(frame)[each]));
    const at = blend < 1 ? before + blend * (now - before) : now;
    context.globalAlpha = 0.55;
    context.fillStyle = paper;
    context.fillRect(at, y.start, Math.max(0, x.start + x.length - at), y.length);
    context.fillStyle = ink;
    context.fillRect(at - 1, y.start, 2, y.length);
  },

  pick(layer, view, x) {
    const distances = Array.from(layer.x.at(view.frame), (value) =>
      Math.abs(view.x.toPixel(value) - x),
    );
    return { frame: distances.indexOf(Math.min(...distances)) };
  },
};

/** @type {import("./index.js").Kind<{axis: string, places: Track, unit: Track}>} */
export const Ticks = {
  overflows: true,
  draw(layer, { context, x, y, frame, ink }) {
    const isBelow = layer.axis === "x";
    context.fillStyle = ink;
    context.textAlign = isBelow ? "center" : "right";
    context.textBaseline = isBelow ? "top" : "middle";
    for (const place of layer.places.at(frame)) {
      const label = shortNumber(place * layer.unit.at(frame)[0]);
      if (isBelow) context.fillText(label, x.toPixel(place), y.start + y.length + 6);
      else context.fillText(label, x.start - 5, y.toPixel(place));
    }
  },
};
