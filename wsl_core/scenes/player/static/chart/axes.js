// Makes room for a figure's axes, and draws them.

import { svgElement } from "../dom.js";
import { keptWithin, lettering, widthOf } from "./lettering.js";
import { holds, scale, stretched, ticksOf } from "./scales.js";

/**
 * @typedef {import("../types.js").AxisSpec} AxisSpec
 * @typedef {import("./lettering.js").Sheet} Sheet
 * @typedef {import("./scales.js").Range} Range
 * @typedef {import("./scales.js").Scale} Scale
 * @typedef {{x: Scale, y: Scale}} Scales
 */

const [GRID, ZERO] = ["rgba(128, 128, 128, 0.18)", "#8c919b"];
const SPACING = { x: 80, y: 40 };
const [GAP, LINE] = [5, 1.3]; // pixels beside a label, and ems that a line of text takes
const LEAST_SHARE = 0.3; // of the sheet, for the marks, however long the labels

/**
 * @param {import("../types.js").Layout} layout
 * @param {{x: Range, y: Range}} ranges One is widened if the axes must have the same scale.
 * @param {Sheet} sheet
 * @returns {Scales}
 */
export function fitAxes({ xaxis, yaxis, margin }, ranges, sheet) {
  const titleRoom = (/** @type {AxisSpec} */ axis) => (axis.title ? LINE * sheet.fontSize + 2 : 0);
  const below = titleRoom(xaxis) + (isLabelled(xaxis) ? GAP + LINE * sizeOf(xaxis, sheet) : 0);
  const bottom = Math.max(LEAST_SHARE * sheet.height, sheet.height - Math.max(margin, below));
  const scalesFrom = (/** @type {number} */ left) => {
    const [right, top] = [sheet.width - margin, margin];
    const [across, up] = [ranges.x, ranges.y].map(([first, last]) => Math.abs(last - first));
    const skew = yaxis.scaleanchor ? ((right - left) / across) * (up / (bottom - top)) : 1;
    return {
      x: scale(xaxis, skew > 1 ? stretched(ranges.x, skew) : ranges.x, left, right),
      y: scale(yaxis, skew < 1 ? stretched(ranges.y, 1 / skew) : ranges.y, bottom, top),
    };
  };
  const leftFor = (/** @type {Scale} */ y) => {
    const ticks = isLabelled(yaxis) ? ticksOf(yaxis, y, SPACING.y) : [];
    const widths = ticks.map(({ label }) => GAP + 2 + widthOf(label, sheet, sizeOf(yaxis, sheet)));
    const wanted = Math.ceil(titleRoom(yaxis) + Math.max(0, ...widths));
    return Math.min((1 - LEAST_SHARE) * sheet.width, Math.max(margin, wanted));
  };
  // With one scale for both, the room that the labels take can change the labels.
  const first = leftFor(scalesFrom(margin).y);
  return scalesFrom(Math.max(first, leftFor(scalesFrom(first).y)));
}

/**
 * @param {import("../types.js").Layout} layout
 * @param {Scales} scales
 * @param {Sheet} sheet
 */
export function drawAxes(layout, scales, sheet) {
  return /** @type {const} */ (["x", "y"]).map((name) => {
    const [axis, node] = [layout[`${name}axis`], svgElement("g", { class: `dl-${name}-axis` })];
    if (axis.visible === false) return node;
    const [along, other] = name === "x" ? [scales.x, scales.y] : [scales.y, scales.x];
    const ticks = ticksOf(axis, along, SPACING[name]);
    /** @type {(values: number[], stroke: string) => SVGElement} */
    const rules = (values, stroke) => {
      const places = values.map(along.toPixel).filter((pixel) => holds(along, pixel));
      const paths = places.map((at) =>
        name === "x"
          ? `M${at} ${other.start}v${other.length}`
          : `M${other.start} ${at}h${other.length}`,
      );
      return svgElement("path", { d: paths.join(""), stroke, "shape-rendering": "crispEdges" });
    };
    const values = ticks.map(({ value }) => value);
    if (axis.showgrid) node.append(rules(values, GRID));
    if (axis.zeroline) node.append(rules([0], ZERO));
    if (isLabelled(axis)) node.append(...labels(name, ticks, sizeOf(axis, sheet), scales, sheet));
    if (axis.title) node.append(title(name, axis.title, along, sheet));
    return node;
  });
}

/**
 * A label that would run into the one before is left out.
 * @param {"x" | "y"} name
 * @param {import("./scales.js").Tick[]} ticks
 * @param {number} size
 * @param {Scales} scales
 * @param {Sheet} sheet
 */
function labels(name, ticks, size, { x, y }, sheet) {
  const placed = ticks.map(({ value, label }) => {
    const width = widthOf(label, sheet, size);
    return name === "x"
      ? { label, width, room: width + 3, at: keptWithin(x.toPixel(value), width, sheet.width) }
      : { label, width, room: 0.75 * size, at: y.toPixel(value) };
  });
  let taken = -Infinity;
  return placed
    .sort((a, b) => a.at - b.at)
    .flatMap(({ label, width, room, at }) => {
      if (at - room / 2 < taken) return [];
      taken = at + room / 2;
      return name === "x"
        ? lettering(label, at, y.start + y.length + GAP + 0.55 * size, size, { class: "dl-tick" })
        : lettering(label, x.start - GAP - width / 2, at, size, { class: "dl-tick" });
    });
}

/**
 * In smaller letters, if it would not fit.
 * @param {"x" | "y"} name
 * @param {string} text
 * @param {Scale} along
 * @param {Sheet} sheet
 */
function title(name, text, along, sheet) {
  const [room, width] = [name === "x" ? sheet.width : sheet.height, widthOf(text, sheet)];
  const shrink = Math.min(1, (room - 2) / width);
  const at = keptWithin(along.start + along.length / 2, shrink * width, room);
  const [size, inset] = [shrink * sheet.fontSize, (LINE * sheet.fontSize) / 2];
  return name === "x"
    ? lettering(text, at, sheet.height - inset, size)
    : lettering(text, -at, inset, size, { transform: "rotate(-90)" });
}

/** @param {AxisSpec} axis */
function isLabelled(axis) {
  return axis.visible !== false && axis.showticklabels !== false;
}

/**
 * @param {AxisSpec} axis
 * @param {Sheet} sheet
 */
function sizeOf(axis, sheet) {
  return axis.ticksize ?? sheet.fontSize;
}
