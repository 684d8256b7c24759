// Layers that draw a table of counts between classes.

import { traceShape } from "../shapes.js";
import { pixels } from "./points.js";

/**
 * @typedef {import("../types.js").Track} Track
 * @typedef {import("../types.js").View} View
 */

const NODE_RADIUS = 7;
const MOST_ARROWS = 30;
const MOST_LABELLED_ARROWS = 12;

/** @type {import("./index.js").Kind<{counts: Track}>} */
export const Matrix = {
  draw(layer, view) {
    const { context, x, y, styles } = view;
    const counts = Array.from(layer.counts.at(view.frame));
    const [width, height] = [x.toPixel(1) - x.toPixel(0), y.toPixel(1) - y.toPixel(0)];
    // All the numbers or none: with only the short ones, the errors would hide the right answers.
    const widest = context.measureText(
      "0".repeat(`${counts.reduce((a, b) => Math.max(a, b))}`.length),
    ).width;
    const hasRoom = height >= 12 && widest < width;
    context.textAlign = "center";
    context.textBaseline = "middle";
    const side = Math.round(Math.sqrt(counts.length));
    styles.slice(0, side).forEach((_, line) => {
      const cells = counts.slice(line * side, (line + 1) * side);
      const total = cells.reduce((sum, count) => sum + count);
      cells.forEach((count, column) => {
        const [centreX, centreY] = [x.toPixel(column), y.toPixel(line)];
        if (!count && height < 5) return;
        context.globalAlpha = count ? 0.15 + 0.6 * Math.sqrt(count / total) : 0.04;
        context.fillStyle = count ? styles[column].colour : view.ink;
        context.fillRect(
          centreX - width / 2,
          centreY - height / 2,
          Math.max(2, width - 1),
          Math.max(2, height - 1),
        );
        if (!count || !hasRoom) return;
        context.globalAlpha = 1;
        context.fillStyle = view.ink;
        context.fillText(`${count}`, centreX, centreY);
      });
    });
  },

  pick(layer, { styles, frame, x, y }, atX, atY) {
    const [column, line] = [Math.round(x.toValue(atX)), Math.round(y.toValue(atY))];
    if (!styles[column] || !styles[line]) return null;
    const count = layer.counts.at(frame)[line * styles.length + column];
    return { text: `true class ${styles[line].name}, label ${styles[column].name}: ${count}` };
  },
};

/** @type {import("./index.js").Kind<{x: Track, y: Track, now: Track, so_far: Track}>} */
export const Flows = {
  draw(layer, view) {
    const { context, styles, frame } = view;
    const [xs, ys] = pixels(layer, view);
    const lastFrame = /** @type {number[]} */ (layer.so_far.index).length - 1;
    const heaviest = largest(layer.so_far, lastFrame)[0]?.count ?? 1;
    const widest = styles.length > 8 ? 4 : 9;

    const arrows = (/** @type {Track} */ track) =>
      largest(track, frame).map(({ count, cell }) => {
        const [from, to] = [Math.floor(cell / styles.length), cell % styles.length];
        context.strokeStyle = context.fillStyle = styles[to].colour;
        const width = Math.max(1, widest * Math.sqrt(count / heaviest));
        return { count, ...arrow(context, xs[from], ys[from], xs[to], ys[to], width) };
      });
    context.globalAlpha = layer.now.at(frame).some(Boolean) ? 0.14 : 0.4;
    arrows(layer.so_far);
    context.globalAlpha = 1;
    const moving = arrows(layer.now);

    styles.forEach(({ colour, shape }, i) => {
      context.fillStyle = colour;
      context.beginPath();
      traceShape(context, shape, xs[i], ys[i], styles.length > 8 ? 4.5 : NODE_RADIUS);
      context.fill();
    });
    if (moving.length > MOST_LABELLED_ARROWS) return;
    Object.assign(context, {
      textAlign: "center",
      textBaseline: "middle",
      lineJoin: "round",
      lineWidth: 3.5,
    });
    Object.assign(context, { strokeStyle: view.paper, fillStyle: view.ink });
    for (const { count, x, y } of moving) {
      context.strokeText(`${count}`, x, y);
      context.fillText(`${count}`, x, y);
    }
  },

  light(layer, view, [row, ...others]) {
    if (others.length) return;
    const [xs, ys] = pixels(layer, view);
    const style = view.rowStyles.at(view.frame)[row];
    traceShape(view.context, "circle", xs[style], ys[style], 1.8 * NODE_RADIUS);
    Object.assign(view.context, { strokeStyle: view.accent, lineWidth: 2.5 });
    view.context.stroke();
  },
};

/**
 * A table's largest cells, largest first. More arrows than these would be a tangle.
 * @param {Track} track
 * @param {number} frame
 */
function largest(track, frame) {
  const cells = Array.from(track.at(frame), (count, cell) => ({ count, cell }));
  return cells
    .filter(({ count }) => count)
    .sort((a, b) => b.count - a.count)
    .slice(0, MOST_ARROWS);
}

/**
 * Bows to one side, so that the two directions do not overlap. Returns a place for its label.
 * @param {CanvasRenderingContext2D} context
 * @param {number} fromX
 * @param {number} fromY
 * @param {number} toX
 * @param {number} toY
 * @param {number} width
 */
function arrow(context, fromX, fromY, toX, toY, width) {
  const length = Math.hypot(toX - fromX, toY - fromY);
  const [alongX, alongY] = [(toX - fromX) / length, (toY - fromY) / length];
  const place = (/** @type {number} */ along, /** @type {number} */ aside) =>
    /** @type {[number, number]} */ ([
      fromX + along * alongX - aside * alongY,
      fromY + along * alongY + aside * alongX,
    ]);
  const gap = Math.min(2 * NODE_RADIUS, length / 4);
  const head = Math.min(6 + width, length / 3);
  const neck = length - gap - head;
  context.lineWidth = width;
  context.beginPath();
  context.moveTo(...place(gap, 4));
  context.quadraticCurveTo(...place(length / 2, 4 + length / 12), ...place(neck, 6));
  context.stroke();
  context.beginPath();
  context.moveTo(...place(length - gap, 4));
  context.lineTo(...place(neck, 9 + width / 2));
  context.lineTo(...place(neck, 3 - width / 2));
  context.fill();
  const [x, y] = place(0.36 * length, 6 + length / 24);
  return { x, y };
}
