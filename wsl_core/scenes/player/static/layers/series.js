// Bars, lines, and the marks that follow the current frame.

import { shortNumber } from "../dom.js";
import { pixels } from "./points.js";

/** @typedef {import("../types.js").Track} Track */

/** @type {import("./index.js").Kind<{left: Track, right: Track, bottom: Track, top: Track, colours: string[]}>} */
export const Bars = {
  glides: true,
  draw(layer, view) {
    const [lefts, bottoms] = pixels({ x: layer.left, y: layer.bottom }, view);
    const [rights, tops] = pixels({ x: layer.right, y: layer.top }, view);
    lefts.forEach((left, i) => {
      view.context.fillStyle = view.themed(layer.colours[i % layer.colours.length]);
      view.context.fillRect(
        left,
        tops[i],
        Math.max(0, rights[i] - left - 0.6),
        bottoms[i] - tops[i],
      );
    });
  },
};

/** @type {import("./index.js").Kind<{x: Track, y: Track, colour: string}>} */
export const Line = {
  glides: true,
  draw(layer, view) {
    const [xs, ys] = pixels(layer, view);
    xs.forEach((x, i) => view.context.lineTo(x, ys[i]));
    view.context.strokeStyle = view.themed(layer.colour);
    view.context.lineWidth = 2.2;
    view.context.stroke();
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
