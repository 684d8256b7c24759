// Makes room for a chart's axes, and draws them as SVG.

import { svgElement, svgText } from "../dom.js";
import { holds, keptWithin, scale, stretched, ticksOf } from "./scales.js";

/**
 * @typedef {import("../types.js").AxisSpec} AxisSpec
 * @typedef {import("./scales.js").Range} Range
 * @typedef {import("./scales.js").Scale} Scale
 * @typedef {{x: Scale, y: Scale}} Scales
 * @typedef {{x: AxisSpec, y: AxisSpec, has_one_scale: boolean}} Axes
 * @typedef {{width: number, height: number, fontSize: number, fontFamily: string}} Sheet
 */

const [GRID, ZERO] = ["rgba(128, 128, 128, 0.18)", "#8c919b"];
const SPACING = { x: 80, y: 40 };
const [GAP, LINE] = [5, 1.3]; // pixels beside a label, and ems that a line of text takes
const MARGIN = 8; // in pixels, unless the axes have nothing to show
const LEAST_SHARE = 0.3; // of the sheet, for the marks, however long the labels
const [MANY_LABELS, SMALL_PIXELS] = [12, 9];

// Text is measured off the page, which spares the page a layout.
const ruler = /** @type {OffscreenCanvasRenderingContext2D} */ (
  new OffscreenCanvas(1, 1).getContext("2d")
);

/**
 * @param {Axes} axes
 * @param {{x: Range, y: Range}} ranges One is widened if the axes must have the same scale.
 * @param {Sheet} sheet
 * @returns {Scales}
 */
export function fitAxes({ x, y, has_one_scale }, ranges, sheet) {
  const margin = [x, y].some((axis) => axis.title || isLabelled(axis)) ? MARGIN : 0;
  const titleRoom = (/** @type {AxisSpec} */ axis) => (axis.title ? LINE * sheet.fontSize + 2 : 0);
  const below = titleRoom(x) + (isLabelled(x) ? GAP + LINE * sizeOf(x, sheet) : 0);
  const bottom = Math.max(LEAST_SHARE * sheet.height, sheet.height - Math.max(margin, below));
  const scalesFrom = (/** @type {number} */ left) => {
    const [right, top] = [sheet.width - margin, margin];
    const [across, up] = [ranges.x, ranges.y].map(([first, last]) => Math.abs(last - first));
    const skew = has_one_scale ? ((right - left) / across) * (up / (bottom - top)) : 1;
    return {
      x: scale(skew > 1 ? stretched(ranges.x, skew) : ranges.x, left, right, x.log),
      y: scale(skew < 1 ? stretched(ranges.y, 1 / skew) : ranges.y, bottom, top, y.log),
    };
  };
  const leftFor = (/** @type {Scale} */ along) => {
    const ticks = ticksOf(y, along, SPACING.y);
    const widths = ticks.map(({ label }) => GAP + 2 + widthOf(label, sheet, sizeOf(y, sheet)));
    const wanted = Math.ceil(titleRoom(y) + Math.max(0, ...widths));
    return Math.min((1 - LEAST_SHARE) * sheet.width, Math.max(margin, wanted));
  };
  // With one scale for both, the room that the labels take can change the labels.
  const first = leftFor(scalesFrom(margin).y);
  return scalesFrom(Math.max(first, leftFor(scalesFrom(first).y)));
}

/**
 * @param {Axes} axes
 * @param {Scales} scales
 * @param {Sheet} sheet
 */
export function drawAxes(axes, scales, sheet) {
  return /** @type {const} */ (["x", "y"]).map((name) => {
    const [axis, node] = [axes[name], svgElement("g", { class: `dl-${name}-axis` })];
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
    if (axis.grid) node.append(rules(values, GRID));
    if (axis.zero_line) node.append(rules([0], ZERO));
    node.append(...labels(name, ticks, sizeOf(axis, sheet), scales, sheet));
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
  const across = { start: 0, length: sheet.width };
  const placed = ticks.map(({ value, label }) => {
    const width = widthOf(label, sheet, size);
    return name === "x"
      ? { label, width, room: width + 3, at: keptWithin(x.toPixel(value), width, across) }
      : { label, width, room: 0.75 * size, at: y.toPixel(value) };
  });
  let taken = -Infinity;
  return placed
    .sort((a, b) => a.at - b.at)
    .flatMap(({ label, width, room, at }) => {
      if (at - room / 2 < taken) return [];
      taken = at + room / 2;
      return name === "x"
        ? svgText(label, at, y.start + y.length + GAP + 0.55 * size, size, { class: "dl-tick" })
        : svgText(label, x.start - GAP - width / 2, at, size, { class: "dl-tick" });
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
  const [length, width] = [name === "x" ? sheet.width : sheet.height, widthOf(text, sheet)];
  const shrink = Math.min(1, (length - 2) / width);
  const at = keptWithin(along.start + along.length / 2, shrink * width, { start: 0, length });
  const [size, inset] = [shrink * sheet.fontSize, (LINE * sheet.fontSize) / 2];
  return name === "x"
    ? svgText(text, at, sheet.height - inset, size)
    : svgText(text, -at, inset, size, { transform: "rotate(-90)" });
}

/** @param {AxisSpec} axis */
function isLabelled(axis) {
  return axis.ticks?.length !== 0;
}

/** @type {(axis: AxisSpec, sheet: Sheet) => number} */
function sizeOf(axis, sheet) {
  return (axis.labels?.length ?? 0) > MANY_LABELS ? SMALL_PIXELS : sheet.fontSize;
}

/** @type {(text: string, sheet: Sheet, size?: number) => number} */
function widthOf(text, sheet, size = sheet.fontSize) {
  ruler.font = `${size}px ${sheet.fontFamily}`;
  return ruler.measureText(text).width;
}
