// How each kind of layer in ../../layers.py is drawn, and what a pointer over it means.

export { Cells } from "./cells.js";
export { Flows, Matrix } from "./classes.js";
export { Band, Homes, Labels, Levels } from "./guides.js";
export { Raster, Regions } from "./images.js";
export { Marks, Points, Rings, Segments, Spokes } from "./points.js";
export { Bars, Cursor, Line, Rule, Symbols, Ticks } from "./series.js";
export { Thumbnails } from "./thumbnails.js";

/** @typedef {import("../types.js").View} View */

/**
 * @template L
 * @typedef {object} Kind
 * @property {(layer: L, view: View) => void} [draw]
 * @property {(layer: L, view: View, rows: number[]) => void} [light] Points these rows out.
 * @property {(layer: L, view: View, xs: number[], ys: number[]) => number[]} [rowsWithin]
 * @property {(layer: L, view: View, x: number, y: number) => import("../types.js").Hit | null} [pick]
 * @property {boolean} [glides] Whether it moves smoothly between frames.
 * @property {boolean} [overflows] Whether it may draw outside the plot area.
 */
