// Small pictures of as many rows as have room.

import { pictureOf } from "../contents.js";
import { drawKept } from "./bitmaps.js";
import { pixels } from "./points.js";

/**
 * @typedef {import("../types.js").Track} Track
 * @typedef {{x: Track, y: Track, styles: Track, pixels: Track, side: number}} Layer
 */

const SIZE = 18;
const SPACING = 1.6 * SIZE;

/** @type {import("./index.js").Kind<Layer>} */
export const Thumbnails = {
  draw: (layer, view) =>
    drawKept(layer, view, (context) => {
      const [xs, ys] = pixels(layer, view);
      const styles = layer.styles.at(view.frame);
      for (const row of spreadOut(xs, ys, view)) {
        const [left, top] = [xs[row] - SIZE / 2, ys[row] - SIZE / 2];
        context.fillStyle = view.paper;
        context.strokeStyle = view.styles[styles[row]].colour;
        context.lineWidth = 2;
        context.fillRect(left - 1, top - 1, SIZE + 2, SIZE + 2);
        const picture = pictureOf(layer.pixels.part(row, layer.side ** 2), view.ink);
        context.drawImage(picture, left, top, SIZE, SIZE);
        context.strokeRect(left - 2, top - 2, SIZE + 4, SIZE + 4);
      }
    }),
};

/**
 * @param {Float32Array} xs
 * @param {Float32Array} ys
 * @param {import("../types.js").View} view
 */
function spreadOut(xs, ys, { x, y }) {
  /** @type {number[]} */
  const chosen = [];
  for (let row = 0; row < xs.length; row++) {
    const [across, down] = [xs[row] - x.start, ys[row] - y.start];
    if (across < 0 || down < 0 || across > x.length || down > y.length) continue;
    const isNear = (/** @type {number} */ other) =>
      Math.abs(xs[other] - xs[row]) < SPACING && Math.abs(ys[other] - ys[row]) < SPACING;
    if (!chosen.some(isNear)) chosen.push(row);
  }
  return chosen;
}
