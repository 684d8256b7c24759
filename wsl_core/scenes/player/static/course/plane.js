// The numbered points of a worked example, on squared paper. They can be dragged.

import { drawAxes } from "../chart/axes.js";
import { roundStep, scale } from "../chart/scales.js";
import { svgElement, svgText } from "../dom.js";
import { shapeOutline } from "../shapes.js";

/**
 * @typedef {import("./worked.js").Example} Example
 * @typedef {import("./worked.js").Slide} Slide
 * @typedef {import("../chart/scales.js").Scale & {unit: number, ticks: number[]}} Ruler
 */

const [SIDE, EDGE] = [400, 38];
const SHEET = { width: SIDE, height: SIDE, fontSize: 12, fontFamily: "sans-serif" };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * @param {Example} example
 * @param {Slide} slide
 * @param {import("./worked.js").Edit | undefined} edit
 * @param {(point: number) => void} onPick
 */
export function drawPlane(example, slide, edit, onPick) {
  const { axes, styles } = example;
  const points = example.points.map(([x, y = 0]) => [x, y]);
  const columns = [0, 1].map((axis) => points.map((point) => point[axis]));
  const spans = columns.map((values) => Math.max(...values) - Math.min(...values));
  // Distances should look as they are, unless the features have quite different units.
  const isAlike = Math.max(...spans) <= 3 * Math.min(...spans);
  const [x, y] = columns.map((values, axis) =>
    rulerFor(values, isAlike ? Math.max(...spans) : spans[axis], axis),
  );
  const at = (/** @type {number[]} */ point) => [x.toPixel(point[0]), y.toPixel(point[1])];
  const svg = svgElement("svg", {
    viewBox: `0 0 ${SIDE} ${SIDE}`,
    role: "group",
    "aria-label": "The points",
  });
  const isPlane = axes.length === 2;
  const paper = [0, 1, 1, 0].map((end, corner) => [x.range[end], y.range[corner < 2 ? 0 : 1]]);
  for (const [style, own] of (isPlane && slide.weights ? slide.weights : []).entries()) {
    const rivals = slide.weights?.filter((other) => other !== own) ?? [];
    const corners = rivals.reduce(
      (kept, other) =>
        cut(
          kept,
          own.map((w, i) => w - other[i]),
        ),
      paper,
    );
    svg.append(
      svgElement("polygon", {
        points: corners.map(at).join(" "),
        fill: styles[style].colour,
        class: "dl-region",
      }),
    );
  }
  const [across, up] = [x, y].map((ruler, axis) => ({
    ...ruler,
    title: axes[axis],
    grid: true,
    fixed: true,
  }));
  svg.append(...drawAxes({ x: across, y: up, has_one_scale: false }, { x, y }, SHEET));
  for (const [from, to, share] of slide.links) {
    const [[x1, y1], [x2, y2]] = [at(points[from]), at(points[to])];
    const line = { x1, y1, x2, y2, "stroke-width": 7 * share, "data-points": `${from} ${to}` };
    svg.append(svgElement("line", { ...line, class: "dl-mass" }));
  }
  points.forEach((point, number) => {
    const mark = markOf(example, slide, number);
    const put = (/** @type {number[]} */ where) =>
      mark.setAttribute("transform", `translate(${at(where)})`);
    put(point);
    for (const type of ["click", "focus"]) mark.addEventListener(type, () => onPick(number));
    if (edit && isPlane)
      letMove(mark, point, [x, y], put, ([x, y]) => edit({ point: number, x, y }));
    svg.append(mark);
  });
  return svg;
}

/**
 * @param {number[]} values
 * @param {number} span
 * @param {number} axis
 * @returns {Ruler}
 */
function rulerFor(values, span, axis) {
  const middle = (Math.min(...values) + Math.max(...values)) / 2;
  const unit = Math.max(values.every(Number.isInteger) ? 1 : 0, roundStep((span || 8) / 10));
  const first = Math.round((middle - span / 2) / unit) - 1;
  const ticks = Array.from({ length: Math.ceil(span / unit) + 3 }, (_, n) => (first + n) * unit);
  const [from, to] = axis ? [SIDE - EDGE, 8] : [EDGE, SIDE - 8];
  return { ...scale([ticks[0], ticks[ticks.length - 1]], from, to), unit, ticks };
}

/** @type {(example: Example, slide: Slide, number: number) => SVGElement} */
function markOf({ styles, candidates, places }, { labels }, number) {
  const style = styles[labels[number]];
  const listed = styles.filter((_, label) => candidates?.[number][label]).map(({ name }) => name);
  const facts = [`Point ${number + 1} is at ${places[number]}.`];
  if (listed.length) facts.push(`Its candidates: ${listed.join(", ")}.`);
  if (style) facts.push(`Its label: ${style.name}.`);
  const mark = svgElement("g", {
    class: "dl-mark",
    tabindex: 0,
    role: "img",
    "aria-label": facts.join(" "),
    "data-how": facts.join(" "),
    "data-points": number,
    "data-focus": `point ${number}`,
  });
  const look = { fill: style?.colour ?? "none", stroke: style ? "none" : "currentColor" };
  mark.append(
    svgElement("circle", { r: 19 }),
    svgElement("path", {
      d: shapeOutline(style?.shape ?? "circle"),
      transform: "scale(1.2) translate(-12 -12)",
      ...look,
    }),
    svgText(`${number + 1}`, 15, -15, 16, { "font-weight": "700" }),
    svgText(listed.length > 1 ? listed.map((name) => name.slice(0, 6)).join("·") : "", 0, 21, 12),
  );
  return mark;
}

/**
 * By half a square at a time, with a pointer or with the arrow keys and shift.
 * @param {SVGElement} mark
 * @param {number[]} point
 * @param {Ruler[]} rulers
 * @param {(where: number[]) => void} put
 * @param {(where: number[]) => void} drop
 */
function letMove(mark, point, rulers, put, drop) {
  let where = point;
  const moveTo = (/** @type {number[]} */ wanted) => {
    where = rulers.map(({ range: [low, high], unit }, axis) => {
      const snapped = (Math.round((2 * wanted[axis]) / unit) * unit) / 2;
      return tidy(Math.max(low, Math.min(high, snapped)));
    });
    put(where);
  };
  mark.classList.add("dl-moves");
  mark.addEventListener("pointerdown", (event) => mark.setPointerCapture(event.pointerId));
  // Chromium heeds no touch-action within an SVG.
  mark.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  mark.addEventListener("pointermove", (event) => {
    if (!mark.hasPointerCapture(event.pointerId)) return;
    const toPlane = mark.ownerSVGElement?.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPlane);
    moveTo([rulers[0].toValue(x), rulers[1].toValue(y)]);
  });
  mark.addEventListener("keydown", (event) => {
    const way = ARROWS[/** @type {keyof ARROWS} */ (event.key)];
    if (!way || !event.shiftKey) return;
    event.preventDefault();
    moveTo(where.map((value, axis) => value + (way[axis] * rulers[axis].unit) / 2));
  });
  for (const type of ["pointerup", "keyup"])
    mark.addEventListener(type, () => `${where}` === `${point}` || drop((point = where)));
}

/**
 * The part of a polygon in which a x + b y + c is not below zero.
 * @param {number[][]} corners
 * @param {number[]} line
 */
function cut(corners, [a, b, c]) {
  const height = (/** @type {number[]} */ [x, y]) => a * x + b * y + c;
  return corners.flatMap((from, place) => {
    const to = corners[(place + 1) % corners.length];
    const share = height(from) / (height(from) - height(to));
    const crossing = from.map((value, axis) => value + share * (to[axis] - value));
    return [
      ...(height(from) > 0 ? [from] : []),
      ...(height(from) > 0 !== height(to) > 0 ? [crossing] : []),
    ];
  });
}

/** @param {number} value Without the noise of binary fractions. */
function tidy(value) {
  return Number(value.toPrecision(10)) || 0;
}
