// A chart's tools, and the drag that zooms or pans it.

import { button, element, icon } from "../dom.js";

/**
 * @typedef {{x: number, y: number}} Place
 * @typedef {{move: (to: Place) => void, end: (isCancelled: boolean) => void}} Drag
 */

const LEAST_PIXELS = 12; // a drag that is shorter along an axis leaves that axis alone
const ICONS = {
  Zoom: "M10 4a6 6 0 1 0 0 12a6 6 0 0 0 0-12M14.5 14.5L20 20",
  Pan: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  "Reset axes": "M3 12l9-8 9 8M6 10v10h12V10",
};

let prefersPanning = false; // a new run has new charts, and they keep the visitor's tool

/**
 * @param {import("./chart.js").Chart} chart
 * @param {("x" | "y")[]} free The axes that may move.
 * @returns {(from: Place, isShifted: boolean) => Drag | null} What begins a drag.
 */
export function addZooming(chart, free) {
  const { node } = chart;
  /** @type {(name: keyof ICONS, action: () => void) => HTMLElement} */
  const tool = (name, action) =>
    button(
      name,
      icon(ICONS[name], { fill: "none", stroke: "currentColor", "stroke-width": "2" }),
      action,
    );
  const choose = (/** @type {boolean} */ pans) => {
    prefersPanning = pans;
    [zoom.ariaPressed, pan.ariaPressed] = [`${!pans}`, `${pans}`];
    node.dataset.drag = pans ? "pan" : "zoom";
  };
  const [zoom, pan] = [tool("Zoom", () => choose(false)), tool("Pan", () => choose(true))];
  const reset = tool("Reset axes", () => chart.zoomOut());
  const tools = element("div", { class: "dl-tools" }, zoom, pan, reset);
  const frame = element("div", { class: "dl-zoom-frame", hidden: "" });
  choose(prefersPanning);
  node.append(frame, tools);

  return (from, isShifted) => {
    const { scales } = chart;
    if (!scales) return null;
    const pans = (node.dataset.drag === "pan") !== isShifted;
    /** @type {Partial<Record<"x" | "y", number[]>>} The pixels that are to fill each axis. */
    let spans = {};
    return {
      move(to) {
        spans = {};
        for (const name of free) {
          const { start, length } = scales[name];
          const moved = to[name] - from[name];
          const end = Math.max(start, Math.min(start + length, to[name]));
          if (pans) spans[name] = [start - moved, start + length - moved];
          else if (Math.abs(end - from[name]) >= LEAST_PIXELS)
            spans[name] = [Math.min(from[name], end), Math.max(from[name], end)];
        }
        if (pans) return chart.zoomTo(scales, spans, from);
        const [[left, right], [top, bottom]] = /** @type {const} */ (["x", "y"]).map(
          (name) => spans[name] ?? [scales[name].start, scales[name].start + scales[name].length],
        );
        frame.hidden = !spans.x && !spans.y;
        frame.style.cssText = `left:${left}px;top:${top}px;width:${right - left}px;height:${bottom - top}px`;
      },
      end(isCancelled) {
        frame.hidden = true;
        if (!isCancelled && !pans && (spans.x || spans.y)) chart.zoomTo(scales, spans, from);
      },
    };
  };
}
