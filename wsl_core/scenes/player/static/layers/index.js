// How each kind of layer in ../../layers.py is drawn, and what a pointer over it means.

import { Cells } from "./cells.js";
import { Flows, Matrix } from "./classes.js";
import { Raster, Regions } from "./images.js";
import { Marks, Points, Rings, Segments, Spokes } from "./points.js";
import { Bars, Cursor, Line, Rule, Ticks } from "./series.js";
import { Thumbnails } from "./thumbnails.js";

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

/** @type {Record<string, Kind<any>>} */
export const LAYERS = {
  Bars,
  Cells,
  Cursor,
  Flows,
  Line,
  Marks,
  Matrix,
  Points,
  Raster,
  Regions,
  Rings,
  Rule,
  Segments,
  Spokes,
  Thumbnails,
  Ticks,
};
