// A row as its table has it: its picture, and its cells.

import { element } from "./dom.js";
import { Track } from "./unpack.js";

/** @typedef {import("./types.js").Contents} Contents */

const LONG_TEXT = 40;

/**
 * @param {ArrayLike<number>} shades Of a square picture, from 0 for paper to 255 for ink.
 * @param {string} ink
 */
export function pictureOf(shades, ink) {
  const side = Math.sqrt(shades.length);
  const canvas = element("canvas", { width: `${side}`, height: `${side}` });
  const context = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  const image = new ImageData(side, side);
  for (let at = 0; at < shades.length; at++) image.data[4 * at + 3] = shades[at];
  context.putImageData(image, 0, 0);
  context.globalCompositeOperation = "source-in";
  context.fillStyle = ink;
  context.fillRect(0, 0, side, side);
  return canvas;
}

/**
 * @param {Contents | null} contents
 * @param {number} row
 */
export function thumbnail(contents, row) {
  if (!contents?.pixels) return "";
  const canvas = pictureOf(contents.pixels.part(row, contents.side ** 2), "black");
  return Object.assign(canvas, {
    className: "dl-thumbnail",
    role: "img",
    ariaLabel: "Its picture",
  });
}

/**
 * @param {Contents | null} contents
 * @param {number} row
 */
export function cellsOf(contents, row) {
  if (!contents) return "";
  const cells = contents.columns.map(([name, column]) => {
    const text = column instanceof Track ? written(column.values[row]) : column[row];
    const kind = text.length > LONG_TEXT ? "dl-long" : "";
    return element("div", { class: kind }, element("dt", {}, name), element("dd", {}, text || "–"));
  });
  const more = contents.n_left_out ? `and ${contents.n_left_out} more` : "";
  return element("dl", { class: "dl-cells", tabindex: "0", "aria-label": "Cells" }, ...cells, more);
}

/** @param {number} value In single precision. */
function written(value) {
  return Number.isNaN(value) ? "" : `${Number(value.toPrecision(6))}`;
}
