// Text in a chart. It is measured off the page, which spares the page a layout.

import { svgElement } from "../dom.js";

/**
 * @typedef {object} Sheet What a figure is drawn on, and with.
 * @property {number} width
 * @property {number} height
 * @property {number} fontSize
 * @property {string} fontFamily
 * @property {string} ink
 * @property {(colour: string) => string} themed
 */

/** @type {OffscreenCanvasRenderingContext2D | null} */
let ruler = null;
let rulerFont = "";

/**
 * @param {string} text
 * @param {Sheet} sheet
 */
export function widthOf(text, sheet, size = sheet.fontSize) {
  ruler ??= /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(1, 1).getContext("2d")
  );
  const font = `${size}px ${sheet.fontFamily}`;
  if (font !== rulerFont) ruler.font = rulerFont = font;
  return ruler.measureText(text).width;
}

/**
 * @param {string} text
 * @param {number} x Of its middle.
 * @param {number} y Likewise.
 * @param {number} size
 * @param {Record<string, string>} attributes
 */
export function lettering(text, x, y, size, attributes = {}) {
  const node = svgElement("text", { x, y: y + 0.35 * size, "font-size": size, ...attributes });
  node.append(text);
  return node;
}

/**
 * The nearest place to `middle` at which something so long is not cut off.
 * @param {number} middle
 * @param {number} length
 * @param {number} room
 */
export function keptWithin(middle, length, room) {
  return Math.max(length / 2, Math.min(room - length / 2, middle));
}
