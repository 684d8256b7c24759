// What a mouse or a finger does on a chart: hover, tap, double tap, and drag.

import { thumbnail } from "./contents.js";
import { element } from "./dom.js";
import { describeRow } from "./history.js";

/** @typedef {import("./chart/zooming.js").Drag} Drag */

const DOUBLE_TAP_MS = 350;
const STILL_PIXELS = 6;

/**
 * Returns the tooltip.
 * @param {import("./chart/chart.js").Chart} chart
 * @param {import("./painter.js").Painter} painter
 * @param {boolean} canBrush Whether a drag is free to light rows, since it does not zoom.
 * @param {AbortSignal} signal
 */
export function followPointer(chart, painter, canBrush, signal) {
  const { scene, timeline } = painter;
  const plot = chart.node;
  const tooltip = element("div", { class: "dl-tooltip", hidden: "" });
  /** @type {{x: number, y: number, hasMoved: boolean, drag?: Drag | null} | null} */
  let press = null;
  /** @type {{x: number, y: number, time: number, frame: number, row: number | null} | null} */
  let lastTap = null;
  /** @type {PointerEvent | null} */
  let resting = null;

  const placeOf = (/** @type {PointerEvent} */ event) => {
    const box = plot.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  };
  const isOnTools = (/** @type {Event} */ event) =>
    /** @type {Element} */ (event.target).closest(".dl-tools") !== null;

  /** @param {PointerEvent} event */
  function hover(event) {
    if (event.pointerType === "touch" || press) return;
    resting = event;
    const { x, y } = placeOf(event);
    const hit = isOnTools(event) ? null : painter.hit(x, y);
    const { row, rows, text } = hit ?? {};
    timeline.hover(row === undefined ? (rows ?? []) : [row]);
    const about = row ?? (rows?.length === 1 && !text ? rows[0] : undefined);
    tooltip.hidden = about === undefined && !text;
    if (about === undefined) tooltip.replaceChildren(text ?? "");
    else {
      const { names, facts, contents } = scene.rows;
      const lines = `${names[about]}: ${facts[about]}\n${describeRow(scene, about, timeline.frame)}`;
      tooltip.replaceChildren(thumbnail(contents, about), lines);
    }
    const room = plot.clientWidth - tooltip.offsetWidth;
    const fitsBelow = y + 16 + tooltip.offsetHeight < plot.clientHeight;
    tooltip.style.left = `${Math.max(0, Math.min(room, x + 12))}px`;
    tooltip.style.top = `${fitsBelow ? y + 16 : y - 16 - tooltip.offsetHeight}px`;
  }

  function leave() {
    resting = null;
    tooltip.hidden = true;
    timeline.hover([]);
  }

  /** @param {PointerEvent} event */
  function begin(event) {
    const place = placeOf(event);
    if (event.button || isOnTools(event) || !painter.hit(place.x, place.y)) return;
    press = { ...place, hasMoved: false };
    if (canBrush) press.drag = brush(place);
    // A finger scrolls the page instead.
    else if (event.pointerType !== "touch") press.drag = chart.beginDrag?.(place, event.shiftKey);
  }

  /** @type {(from: {x: number, y: number}) => Drag} */
  function brush(from) {
    const { held } = timeline;
    return {
      move: (to) => timeline.hold(painter.rowsWithin([from.x, to.x], [from.y, to.y])),
      end: (isCancelled) => isCancelled && timeline.hold(held),
    };
  }

  /** @param {PointerEvent} event */
  function drag(event) {
    if (!press) return;
    const { x, y } = placeOf(event);
    press.hasMoved ||= Math.hypot(x - press.x, y - press.y) > STILL_PIXELS;
    if (!press.hasMoved) return;
    leave();
    press.drag?.move({ x, y });
  }

  /** @param {PointerEvent} event A cancelled touch is one that the browser scrolls with. */
  function end(event) {
    const isCancelled = event.type === "pointercancel";
    if (press?.hasMoved) press.drag?.end(isCancelled);
    else if (press && !isCancelled) tap(press.x, press.y, event.timeStamp);
    press = null;
  }

  /** @type {(x: number, y: number, time: number) => void} */
  function tap(x, y, time) {
    const first = lastTap;
    lastTap = { x, y, time, frame: timeline.frame, row: timeline.selected };
    const isSecond =
      first &&
      time - first.time < DOUBLE_TAP_MS &&
      Math.hypot(x - first.x, y - first.y) < STILL_PIXELS;
    if (isSecond && !canBrush) chart.zoomOut();
    // The second half of a double tap takes back what the first half did.
    /** @type {{row?: number | null, frame?: number, rows?: number[]}} */
    const { row, frame, rows } = isSecond ? first : (painter.hit(x, y) ?? {});
    if (row !== undefined) timeline.select(row);
    if (frame !== undefined && frame !== timeline.frame) timeline.seek(frame);
    if (rows?.length === 1) timeline.select(rows[0]);
    else if (rows) timeline.hold(rows);
  }

  plot.addEventListener("pointermove", hover, { signal });
  // After the paint of the new step, since points may have moved from under the mouse.
  timeline.addEventListener("change", () => queueMicrotask(() => resting && hover(resting)));
  plot.addEventListener("pointerleave", leave, { signal });
  plot.addEventListener("pointerdown", begin, { signal });
  // A drag may leave the chart.
  document.addEventListener("pointermove", drag, { signal });
  document.addEventListener("pointerup", end, { signal });
  document.addEventListener("pointercancel", end, { signal });
  return tooltip;
}
