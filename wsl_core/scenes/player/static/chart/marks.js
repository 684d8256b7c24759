// A figure's curves, bars and shapes, and what a curve or a bar says under the pointer.

import { svgElement } from "../dom.js";
import { keptWithin, lettering, widthOf } from "./lettering.js";
import { written } from "./scales.js";

/**
 * @typedef {import("../types.js").Trace} Trace
 * @typedef {import("./axes.js").Scales} Scales
 * @typedef {import("./lettering.js").Sheet} Sheet
 */

const NEAR_PIXELS = 20;
const DASHES = { solid: "none", dash: "9 9", dot: "3 3" };
/** @type {Record<string, (radius: number) => string>} */
const SYMBOLS = {
  circle: (r) => `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`,
  diamond: (r) =>
    `m${-1.3 * r} 0l${1.3 * r} ${-1.3 * r} ${1.3 * r} ${1.3 * r} ${-1.3 * r} ${1.3 * r}z`,
  tick: (r) => `m-1 ${-1.4 * r}h2v${2.8 * r}h-2z`,
};

/**
 * @param {import("../types.js").Figure} figure
 * @param {Scales} scales
 * @param {Sheet} sheet
 */
export function drawMarks({ data, layout }, scales, sheet) {
  const { x, y } = scales;
  const box = { x: x.start, y: y.start, width: x.length, height: y.length };
  // An inner picture cuts off whatever lies beyond the axes.
  const area = svgElement("svg", { ...box, viewBox: Object.values(box).join(" ") });
  area.append(
    svgElement("rect", { ...box, fill: "none", class: "dl-area" }),
    ...data.flatMap((trace) => (trace.type === "bar" ? bars : curve)(trace, scales, sheet)),
    ...(layout.shapes ?? []).map((each) => shape(each, scales, sheet)),
  );
  return [area, ...data.flatMap((trace) => names(trace, scales, sheet))];
}

/**
 * @param {Trace[]} traces
 * @param {Scales} scales
 * @param {number} x
 * @param {number} y
 */
export function textAt(traces, scales, x, y) {
  let [text, nearest] = ["", NEAR_PIXELS];
  for (const trace of traces.filter(({ hover }) => hover)) {
    trace.x.forEach((_, i) => {
      const { left, right, top, bottom } = boxOf(trace, i, scales);
      const distance = Math.hypot(
        Math.max(left - x, 0, x - right),
        Math.max(top - y, 0, y - bottom),
      );
      if (distance < nearest) [text, nearest] = [filledIn(trace, i), distance];
    });
  }
  return text;
}

/**
 * @param {Trace} trace
 * @param {number} i
 */
function filledIn(trace, i) {
  /** @type {(field: string, name: "x" | "y" | "text", percent: string) => string} */
  const fill = (_, name, percent) => {
    if (name === "text") return trace.text?.[i] ?? "";
    const value = trace[name][i] ?? NaN;
    if (percent) return `${(100 * value).toFixed(1)}%`;
    return written(value, Number.isInteger(value) ? undefined : 4);
  };
  return trace.hover?.replace(/\{(x|y|text)(%?)\}/g, fill) ?? "";
}

/**
 * The pixels of a bar, or of a curve's point. Those of a missing value are not finite.
 * @param {Trace} trace
 * @param {number} i
 * @param {Scales} scales
 */
function boxOf(trace, i, { x, y }) {
  const [across, up, half] = [trace.x[i] ?? NaN, trace.y[i] ?? NaN, (trace.width ?? 0.8) / 2];
  let [xs, ys] = [[x.toPixel(across)], [y.toPixel(up)]];
  if (trace.type === "bar" && trace.orientation === "h") {
    [xs, ys] = [[x.start, ...xs], [up - half, up + half].map(y.toPixel)];
  } else if (trace.type === "bar") {
    [xs, ys] = [[across - half, across + half].map(x.toPixel), [y.start + y.length, ...ys]];
  }
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  return { left, right, top: Math.min(...ys), bottom: Math.max(...ys) };
}

/** @type {(trace: Trace, scales: Scales, sheet: Sheet) => SVGElement[]} */
function bars(trace, scales, sheet) {
  const colours = [trace.marker?.color ?? sheet.ink].flat();
  return trace.x.flatMap((_, i) => {
    const { left: x, right, top: y, bottom } = boxOf(trace, i, scales);
    const [width, height, colour] = [right - x, bottom - y, colours[i % colours.length]];
    if (!Number.isFinite(width + height)) return [];
    return svgElement("rect", { x, y, width, height, fill: sheet.themed(colour) });
  });
}

/** @type {(trace: Trace, scales: Scales, sheet: Sheet) => SVGElement[]} */
function curve(trace, { x, y }, sheet) {
  const { line, marker } = trace;
  let [path, isJoined] = ["", false];
  trace.x.forEach((value, i) => {
    const [across, up] = [x.toPixel(value ?? NaN), y.toPixel(trace.y[i] ?? NaN)];
    const isKnown = Number.isFinite(across + up);
    if (isKnown && marker)
      path += `M${across} ${up}${SYMBOLS[marker.symbol ?? "circle"]((marker.size ?? 6) / 2)}`;
    else if (isKnown && !isJoined) path += `M${across} ${up}`;
    else if (isKnown) path += line?.holds ? `H${across}V${up}` : `L${across} ${up}`;
    isJoined = isKnown;
  });
  if (marker) return [svgElement("path", { d: path, fill: sheet.themed(`${marker.color}`) })];
  return line ? [svgElement("path", { d: path, fill: "none", ...stroke(line, sheet) })] : [];
}

/** @type {(trace: Trace, scales: Scales, sheet: Sheet) => SVGElement[]} */
function names(trace, scales, sheet) {
  const [gap, pitch] = [trace.gap ?? 0, 1.2 * sheet.fontSize];
  return (trace.sides ?? []).flatMap(([across, up], i) => {
    const lines = trace.text?.[i].split("\n") ?? [];
    const { right, top, bottom } = boxOf(trace, i, scales);
    const height = pitch * lines.length;
    const middle = keptWithin((top + bottom) / 2 - up * (gap + height / 2), height, sheet.height);
    return lines.map((line, row) => {
      const width = widthOf(line, sheet);
      const at = keptWithin(right + across * (gap + width / 2), width, sheet.width);
      return lettering(line, at, middle - height / 2 + (row + 0.5) * pitch, sheet.fontSize);
    });
  });
}

/** @type {(shape: import("../types.js").Shape, scales: Scales, sheet: Sheet) => SVGElement} */
function shape({ type, x0, x1, y0, y1, xref, yref, line, fillcolor, opacity }, scales, sheet) {
  /** @type {(axis: import("./scales.js").Scale, ends: number[], ref?: string) => number[]} */
  const pixels = ({ start, length, toPixel }, ends, ref) =>
    ref === "paper" ? ends.map((end) => start + end * length) : ends.map(toPixel);
  const [[left, right], [from, to]] = [
    pixels(scales.x, [x0, x1], xref),
    pixels(scales.y, [y0, y1], yref),
  ];
  const look = {
    fill: fillcolor ? sheet.themed(fillcolor) : "none",
    opacity: opacity ?? 1,
    ...(line && stroke(line, sheet)),
  };
  if (type === "circle") {
    const radii = { rx: Math.abs(right - left) / 2, ry: Math.abs(to - from) / 2 };
    return svgElement("ellipse", {
      cx: (left + right) / 2,
      cy: (from + to) / 2,
      ...radii,
      ...look,
    });
  }
  const rest = type === "line" ? `L${right} ${to}` : `H${right}V${to}H${left}z`;
  return svgElement("path", { d: `M${left} ${from}${rest}`, ...look });
}

/**
 * @param {import("../types.js").Stroke} line
 * @param {Sheet} sheet
 */
function stroke({ color, width = 2, dash = "solid" }, sheet) {
  return { stroke: sheet.themed(color), "stroke-width": width, "stroke-dasharray": DASHES[dash] };
}
