// Layers that draw something at each row's position.

import { traceShape } from "../shapes.js";
import { CROWD, drawKept, drawLines, drawMarks } from "./bitmaps.js";

/**
 * @typedef {import("../types.js").Track} Track
 * @typedef {import("../types.js").View} View
 * @typedef {{x: Track, y: Track}} Placed
 */

const PICK_PIXELS = 14;
const SWELL = 0.9; // by how much a point grows while it changes its label
const VEIL = 0.8;

/**
 * @param {Placed} layer
 * @param {View} view
 */
export function pixels(layer, view) {
  return [placesOn(view.x, layer.x, view), placesOn(view.y, layer.y, view)];
}

/** @type {(layer: Placed, view: View, x: number, y: number, within: number) => number} Or -1. */
export function nearest(layer, view, x, y, within) {
  const [xs, ys] = pixels(layer, view);
  let [at, least] = [-1, within];
  for (let i = 0; i < xs.length; i++) {
    const distance = Math.hypot(xs[i] - x, ys[i] - y);
    if (distance < least) [at, least] = [i, distance];
  }
  return at;
}

/**
 * Those of a track that never moves are worked out once.
 * @param {import("../types.js").Axis} axis
 * @param {Track} track
 * @param {View} view
 * @returns {Float32Array}
 */
function placesOn(axis, track, view) {
  if (track.index) return toPixels(track.during(view), axis);
  if (!view.cache.has(track)) view.cache.set(track, toPixels(track.at(0), axis));
  return view.cache.get(track);
}

/**
 * @param {ArrayLike<number>} values
 * @param {import("../types.js").Axis} axis
 */
function toPixels(values, { toPixel }) {
  const places = new Float32Array(values.length);
  for (let i = 0; i < values.length; i++) places[i] = toPixel(values[i]);
  return places;
}

/** @type {import("./index.js").Kind<Placed & {styles: Track, rows: Track, size: number}>} */
export const Points = {
  glides: true,
  draw(layer, view) {
    const [xs, ys] = pixels(layer, view);
    const radius = view.radius * layer.size;
    const now = layer.styles.at(view.frame);
    const before = layer.styles.isGliding(view) ? layer.styles.at(view.from) : now;
    const styles = view.blend < 0.5 ? before : now;
    drawMarks(layer, view, [xs, ys], styles, 1.4 * radius, shapes(view, radius));
    if (before === now || xs.length >= CROWD) return;
    const swollen = shapes(view, radius * (1 + SWELL * Math.sin(Math.PI * view.blend)));
    now.forEach(
      (style, i) => style === before[i] || swollen(view.context, styles[i], xs[i], ys[i]),
    );
  },

  light(layer, view, rows) {
    const { context, x, y } = view;
    const [xs, ys] = pixels(layer, view);
    const [own, styles] = [layer.rows.at(view.frame), layer.styles.at(view.frame)];
    const radius = view.radius * layer.size;
    if (rows.length === 1) {
      const [at, reach] = [own.indexOf(rows[0]), rows[0] === view.selected ? 7 : 0];
      if (at >= 0) crosshair(view, xs[at], ys[at], 2 * radius + 5, reach);
      return;
    }
    Object.assign(context, { globalAlpha: VEIL, fillStyle: view.paper });
    context.fillRect(x.start, y.start, x.length, y.length);
    context.globalAlpha = 1;
    const [lit, paint] = [new Set(rows), shapes(view, 1.25 * radius)];
    own.forEach((row, i) => lit.has(row) && paint(context, styles[i], xs[i], ys[i]));
  },

  pick(layer, view, x, y) {
    const at = nearest(layer, view, x, y, PICK_PIXELS);
    return at < 0 ? null : { row: layer.rows.at(view.frame)[at] };
  },
};

/** @type {import("./index.js").Kind<Placed & {members: Track}>} */
export const Rings = {
  draw: (layer, view) =>
    drawKept(layer, view, (context) => {
      const { styles } = view;
      const [xs, ys] = pixels(layer, view);
      const members = layer.members.at(view.frame);
      const width = members.length / xs.length;
      context.lineWidth = 0.45 * view.radius;
      context.globalAlpha = 0.8;
      for (let i = 0; i < xs.length; i++) {
        const own = styles.filter((_, style) => style < width && members[i * width + style]);
        if (own.length < 2) continue;
        const sweep = (2 * Math.PI) / own.length;
        own.forEach(({ colour }, k) => {
          context.strokeStyle = colour;
          context.beginPath();
          context.arc(xs[i], ys[i], 1.7 * view.radius, (k + 0.06) * sweep, (k + 0.94) * sweep);
          context.stroke();
        });
      }
    }),
};

/** @type {import("./index.js").Kind<Placed & {where: Track, glyph: string}>} */
export const Marks = {
  glides: true,
  draw(layer, view) {
    const { radius } = view;
    const where = layer.where.at(view.frame);
    let count = 0;
    for (let i = 0; i < where.length; i++) count += where[i];
    if (!count) return;
    // Hundreds of bold halos would hide the points. Thin crosses would not be seen on them.
    const kinds = new Int8Array(where.length);
    for (let i = 0; i < where.length; i++)
      kinds[i] = where[i] ? Number(count > 60 && layer.glyph === "halo") : -1;
    drawMarks(layer, view, pixels(layer, view), kinds, 2.6 * radius, (context, crowded, x, y) => {
      context.strokeStyle = view.ink;
      context.lineWidth = crowded ? 0.8 : Math.max(1, 0.4 * radius);
      context.globalAlpha = crowded ? 0.6 : 1;
      context.beginPath();
      if (layer.glyph === "halo") traceShape(context, "circle", x, y, 2.3 * radius);
      else {
        for (const slope of [1, -1]) {
          context.moveTo(x - radius, y - slope * radius);
          context.lineTo(x + radius, y + slope * radius);
        }
      }
      context.stroke();
    });
  },
};

/** @type {import("./index.js").Kind<Placed & {starts: Track, ends: Track, colour: string, opacity: number}>} */
export const Segments = {
  draw(layer, view) {
    const pairs = [layer.starts.at(view.frame), layer.ends.at(view.frame)];
    drawLines(layer, view, pixels(layer, view), pairs, view.themed(layer.colour), layer.opacity);
  },
};

/** @type {import("./index.js").Kind<Placed & {members: Track, class_x: Track, class_y: Track}>} */
export const Spokes = {
  glides: true,
  light(layer, view, [row, ...others]) {
    if (others.length) return;
    const { context } = view;
    const [xs, ys] = pixels(layer, view);
    const [endXs, endYs] = pixels({ x: layer.class_x, y: layer.class_y }, view);
    const members = layer.members.at(view.frame).subarray(row * endXs.length);
    context.lineWidth = 2;
    endXs.forEach((endX, style) => {
      if (!members[style]) return;
      context.strokeStyle = view.styles[style].colour;
      context.beginPath();
      context.moveTo(xs[row], ys[row]);
      context.lineTo(endX, endYs[style]);
      context.stroke();
    });
  },
};

/**
 * @param {View} view
 * @param {number} radius
 * @returns {import("./bitmaps.js").Paint}
 */
function shapes({ styles }, radius) {
  return (context, style, x, y) => {
    context.fillStyle = styles[style].colour;
    context.beginPath();
    traceShape(context, styles[style].shape, x, y, radius);
    context.fill();
  };
}

/**
 * A ring, with four ticks of length `reach`.
 * @param {View} view
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {number} reach
 */
function crosshair({ context, ink, paper }, x, y, radius, reach) {
  context.beginPath();
  traceShape(context, "circle", x, y, radius);
  for (const [dx, dy] of [
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
  ]) {
    context.moveTo(x + dx * radius, y + dy * radius);
    context.lineTo(x + dx * (radius + reach), y + dy * (radius + reach));
  }
  for (const [colour, width] of /** @type {const} */ ([
    [paper, 6],
    [ink, 2.5],
  ])) {
    context.strokeStyle = colour;
    context.lineWidth = width;
    context.stroke();
  }
}
