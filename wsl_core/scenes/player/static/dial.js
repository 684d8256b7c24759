// What the bar gains when its timeline is a setting: curves above the scrubber, and their values.

import { button, element, setText, svgElement } from "./dom.js";
import { host } from "./host.js";

/**
 * @typedef {import("./timeline.js").Timeline} Timeline
 * @typedef {{name: string, role: string, values: (number | null)[], texts: string[]}} Curve
 * @typedef {{name: string, ticks: string[], curves: Curve[], flagged: boolean[], n_left: number}} Dial
 */

const MOST_TICKS = 8;
const LEAST_SPAN = 0.1; // so that noise along a flat curve does not look like a trend
const NOTES = { score: "Needs no truth", truth: "Needs the truth", prior: "From 0 to 100%" };

let released = Promise.resolve();
document.addEventListener(
  "pointerdown",
  () => {
    released = new Promise((resolve) => {
      for (const type of ["pointerup", "pointercancel"])
        document.addEventListener(type, () => setTimeout(resolve), { capture: true, once: true });
    });
  },
  { capture: true },
);

/** A new player would take the scrubber from under a drag, so it waits for this. */
export const handsOff = () => released;

/**
 * @param {HTMLElement} root Of the player.
 * @param {Dial} dial
 * @param {Timeline} timeline
 */
export function addDial(root, dial, timeline) {
  const scrubber = /** @type {HTMLElement} */ (root.querySelector(".dl-scrubber"));
  const slider = /** @type {HTMLElement} */ (scrubber.querySelector("input"));
  root.classList.add("dl-dial");
  scrubber.title = "";
  scrubber.querySelector("svg")?.remove();
  scrubber.prepend(chart(dial, timeline));
  scrubber.append(ticks(dial, timeline));
  scrubber.after(legend(dial, timeline));
  timeline.addEventListener("change", () => {
    slider.ariaValueText = timeline.stages[timeline.frame].name;
  });
  // A replay has no control to set.
  if (!root.ownerDocument.querySelector(".st-key-player")) return;
  const use = button("Use this value", "Use this value", () => host.useFrame?.(timeline.frame));
  use.className = "dl-use";
  root.querySelector(".dl-narration")?.append(use);
}

/**
 * @param {Dial} dial
 * @param {Timeline} timeline
 */
function chart(dial, timeline) {
  const last = timeline.last || 1;
  const svg = svgElement("svg", { viewBox: `0 0 ${last} 1`, preserveAspectRatio: "none" });
  const bands = dial.flagged.map((flag, frame) => (flag ? `M${frame - 0.5} -.1h1v1.2h-1z` : ""));
  svg.append(svgElement("path", { class: "dl-flagged", d: bands.join("") }));
  for (const curve of [...dial.curves].reverse()) {
    const points = pointsOf(curve);
    const dots = points.map((point) => `M${point}h0`).join("");
    svg.append(
      svgElement("path", { class: `dl-${curve.role}`, d: `M${points.join("L")}` }),
      svgElement("path", { class: `dl-${curve.role} dl-dots`, d: dots }),
    );
  }
  const needle = svgElement("path", { class: "dl-needle" });
  svg.append(needle);
  timeline.addEventListener("change", () => needle.setAttribute("d", `M${timeline.frame} -.1v1.3`));

  const label = `${dial.curves.map(({ name }) => name).join(", ")} over ${dial.name}`;
  const node = element("div", { class: "dl-curves", role: "img", "aria-label": label });
  node.append(svg);
  const follow = (/** @type {PointerEvent} */ event) => {
    const { left, width } = svg.getBoundingClientRect();
    const frame = Math.round(((event.clientX - left) / width) * last);
    if (frame !== timeline.frame) timeline.seek(frame);
  };
  node.addEventListener("pointerdown", (event) => {
    node.setPointerCapture(event.pointerId);
    follow(event);
  });
  node.addEventListener("pointermove", (event) => {
    if (node.hasPointerCapture(event.pointerId)) follow(event);
  });
  return node;
}

/**
 * Each curve fills the height, since it is their shapes that are compared.
 * @param {Curve} curve
 */
function pointsOf({ role, values }) {
  const known = values.flatMap((value) => value ?? []);
  const [low, high] = role === "prior" ? [0, 1] : [Math.min(...known), Math.max(...known)];
  const span = Math.max(high - low, LEAST_SPAN);
  return values.flatMap((value, frame) =>
    value === null ? [] : `${frame} ${0.5 - (value - (low + high) / 2) / span}`,
  );
}

/**
 * @param {Dial} dial
 * @param {Timeline} timeline
 */
function ticks(dial, { last }) {
  const stride = Math.ceil(dial.ticks.length / MOST_TICKS);
  const labels = dial.ticks.flatMap((tick, frame) =>
    frame % stride ? [] : element("span", { style: `left: ${(100 * frame) / last}%` }, tick),
  );
  return element("div", { class: "dl-ticks", "aria-hidden": "true" }, ...labels);
}

/**
 * @param {Dial} dial
 * @param {Timeline} timeline
 */
function legend(dial, timeline) {
  const entries = dial.curves.map(({ name, role, texts }) => {
    const value = element("b");
    timeline.addEventListener("change", () => setText(value, texts[timeline.frame]));
    const title = NOTES[/** @type {keyof typeof NOTES} */ (role)];
    return element("span", { title }, element("i", { class: `dl-${role}` }), `${name} `, value);
  });
  if (dial.n_left) entries.push(element("span", { class: "dl-left" }, `${dial.n_left} to solve…`));
  else if (dial.flagged.includes(true))
    entries.push(element("span", {}, element("i", { class: "dl-flagged" }), "findings"));
  return element("div", { class: "dl-readings" }, ...entries);
}
