// Where rows are in a chart that does not draw them one by one.

/**
 * @typedef {import("../types.js").Track} Track
 * @typedef {import("../types.js").View} View
 * @typedef {{columns: Track | null, lines: Track | null, origin: number[], size: number[]}} Layer
 */

const THINNEST_PIXELS = 3;

/** @type {import("./index.js").Kind<Layer>} */
export const Cells = {
  light(layer, view, rows) {
    const { context } = view;
    const [columns, lines] = tracksOf(layer, view);
    /** @type {Map<string, {cell: (number | undefined)[], count: number}>} */
    const cells = new Map();
    for (const row of rows) {
      const cell = [columns?.[row], lines?.[row]];
      if (cell.some((place) => place !== undefined && place < 0)) continue;
      cells.set(`${cell}`, { cell, count: (cells.get(`${cell}`)?.count ?? 0) + 1 });
    }
    const most = Math.max(...[...cells.values()].map(({ count }) => count));
    for (const { cell, count } of cells.values()) {
      const [[left, width], [top, height]] = cell.map((place, i) => span(layer, view, i, place));
      context.globalAlpha = 0.1 + (0.3 * count) / most;
      context.fillStyle = view.accent;
      context.fillRect(left, top, width, height);
      if (cells.size > 1) continue;
      context.globalAlpha = 1;
      for (const [colour, thickness] of /** @type {const} */ ([
        [view.paper, 4],
        [view.accent, 2],
      ])) {
        Object.assign(context, { strokeStyle: colour, lineWidth: thickness });
        context.strokeRect(left, top, width, height);
      }
    }
  },

  pick: (layer, view, x, y) => ({ rows: rowsWithin(layer, view, [x], [y]) }),
  rowsWithin,
};

/**
 * @param {Layer} layer
 * @param {View} view
 * @param {number[]} xs
 * @param {number[]} ys
 */
function rowsWithin(layer, view, xs, ys) {
  const tracks = tracksOf(layer, view);
  let rows = Array.from((tracks[0] ?? tracks[1] ?? []).keys());
  tracks.forEach((places, i) => {
    if (!places) return;
    const ends = [xs, ys][i].map((pixel) =>
      Math.floor(([view.x, view.y][i].toValue(pixel) - layer.origin[i]) / layer.size[i]),
    );
    const [first, last] = [Math.max(0, Math.min(...ends)), Math.max(...ends)];
    rows = rows.filter((row) => first <= places[row] && places[row] <= last);
  });
  return rows;
}

/**
 * @param {Layer} layer
 * @param {View} view
 */
function tracksOf(layer, view) {
  return [layer.columns?.at(view.frame), layer.lines?.at(view.frame)];
}

/**
 * A cell's first pixel and length along one axis. Without a place, it takes the whole axis.
 * @param {Layer} layer
 * @param {View} view
 * @param {number} i 0 for across, and 1 for down.
 * @param {number | undefined} place
 */
function span({ origin, size }, view, i, place) {
  const axis = [view.x, view.y][i];
  if (place === undefined) return [axis.start + 1, axis.length - 2];
  const [first, last] = [place, place + 1].map((end) => axis.toPixel(origin[i] + end * size[i]));
  const length = Math.max(THINNEST_PIXELS, Math.abs(last - first));
  return [(first + last - length) / 2, length];
}
