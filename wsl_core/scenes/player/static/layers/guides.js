// What the marks are read against: levels, bands, the classes' places, and names.

import { keptWithin } from "../chart/scales.js";
import { traceShape } from "../shapes.js";
import { nearest, pixels } from "./points.js";
import { NEAR_PIXELS, stroke } from "./series.js";

/** @typedef {import("../types.js").Track} Track */

/** @type {import("./index.js").Kind<{y: Track} & import("./series.js").Stroke>} */
export const Levels = {
  draw(layer, view) {
    const { context, x, y } = view;
    for (const level of layer.y.at(view.frame)) {
      // On whole pixels, where it is sharp.
      const at = Math.round(y.toPixel(level) - layer.width / 2) + layer.width / 2;
      context.moveTo(x.start, at);
      context.lineTo(x.start + x.length, at);
    }
    stroke(layer, view);
  },
};

/** @type {import("./index.js").Kind<{ends: Track, colour: string}>} */
export const Band = {
  draw(layer, { context, frame, x, y }) {
    const [left, right] = Array.from(layer.ends.at(frame), x.toPixel);
    context.fillStyle = layer.colour;
    context.fillRect(left, y.start, right - left, y.length);
  },
};

/** @type {import("./index.js").Kind<{x: Track, y: Track, radius: number}>} */
export const Homes = {
  draw(layer, view) {
    const { context, x, styles } = view;
    const [xs, ys] = pixels(layer, view);
    context.globalAlpha = 0.14;
    xs.forEach((across, i) => {
      context.fillStyle = styles[i].colour;
      context.beginPath();
      traceShape(context, "circle", across, ys[i], x.toPixel(layer.radius) - x.toPixel(0));
      context.fill();
    });
  },
};

/** @type {import("./index.js").Kind<{x: Track, y: Track, texts: string[], sides: number[][], gap: number}>} */
export const Labels = {
  draw(layer, view) {
    const { context } = view;
    const [[xs, ys], pitch] = [pixels(layer, view), 1.2 * parseFloat(view.font)];
    Object.assign(context, { fillStyle: view.ink, textAlign: "center", textBaseline: "middle" });
    layer.sides.forEach(([across, up], i) => {
      const lines = layer.texts[i].split("\n");
      const height = pitch * lines.length;
      const middle = keptWithin(ys[i] - up * (layer.gap + height / 2), height, view.y);
      lines.forEach((line, row) => {
        const { width } = context.measureText(line);
        const at = keptWithin(xs[i] + across * (layer.gap + width / 2), width, view.x);
        context.fillText(line, at, middle - height / 2 + (row + 0.5) * pitch);
      });
    });
  },
  pick: (layer, view, x, y) => ({ text: layer.texts[nearest(layer, view, x, y, NEAR_PIXELS)] }),
};
