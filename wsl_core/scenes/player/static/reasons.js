// Why a row has its label, in the terms of its method.

import { element, shortNumber } from "./dom.js";
import { glyph } from "./legend.js";

/**
 * @typedef {import("./types.js").Scene} Scene
 * @typedef {import("./types.js").Track} Track
 * @typedef {{starts: Track, classes: Track, margins: Track, if_dearer: string[]}} Costs
 * @typedef {{shares: Track, targets: Track, sigma: number, rule: string[]}} Masses
 */

/**
 * @param {Scene} scene
 * @param {number} row
 * @param {number} frame
 * @returns {(Node | string)[]}
 */
export function reasonsFor(scene, row, frame) {
  const reasons = scene.maths?.reasons;
  if (!reasons) return [];
  return (reasons.kind === "Costs" ? costs : masses)(reasons, scene, row, frame);
}

/**
 * @param {Costs} reasons
 * @param {Scene} scene
 * @param {number} row
 * @param {number} frame
 */
function costs({ starts, classes, margins, if_dearer }, scene, row, frame) {
  const [first, last] = starts.at(frame).subarray(row, row + 2);
  if (last - first === 1) return ["It has one candidate, and so no choice."];
  if (margins.slot(frame) < 0) return ["There is no model yet, so its label is a first guess."];
  const own = scene.rows.styles.at(frame)[row];
  const candidates = Array.from(classes.at(frame).subarray(first, last), (label, i) => ({
    label,
    margin: margins.at(frame)[first + i],
  })).sort((a, b) => b.margin - a.margin);
  const chips = candidates.map(({ label, margin }) => {
    const { name, shape, colour } = scene.styles[label];
    // Early margins are tiny, and the costs would all round to 1.
    const cost =
      margin && Math.abs(margin) < 0.01
        ? `1 ${margin > 0 ? "−" : "+"} ${shortNumber(Math.abs(margin))}`
        : shortNumber(Math.max(0, 1 - margin));
    const kind = label === own ? "dl-chip dl-chosen" : "dl-chip";
    return element("span", { class: kind }, glyph(shape, colour), `class ${name} costs ${cost}`);
  });
  const isCheapest = candidates.some((c) => c.label === own && c.margin >= candidates[0].margin);
  const cheapest = scene.styles[candidates[0].label].name;
  const verdict = isCheapest
    ? "Its label is the cheapest."
    : `Class ${cheapest} is cheaper than its label. ${if_dearer[frame]}`;
  const rule = "The less the classifier favours a candidate, the more it costs.";
  return [element("div", {}, `${rule} ${verdict}`), ...chips];
}

/**
 * @param {Masses} reasons
 * @param {Scene} scene
 * @param {number} row
 * @param {number} frame
 */
function masses({ shares, targets, sigma, rule }, scene, row, frame) {
  const width = shares.size / scene.rows.names.length;
  const own = Array.from(shares.at(frame).subarray(row * width, (row + 1) * width));
  if (Number.isNaN(own[0])) return ["It is labelled, and so stays positive."];
  const percent = (/** @type {number} */ share) => `${shortNumber(100 * share)}%`;
  const chips = own.map((share, i) => {
    const text = `${percent(share)} to row ${targets.at(frame)[row * width + i]}`;
    return element("span", { class: "dl-chip" }, text);
  });
  const side = own[0] >= sigma ? "reaches" : "is below";
  const verdict = `The largest ${side} the threshold, σ = ${percent(sigma)}. ${rule[frame]}`;
  return ["Its mass goes ", ...chips, verdict];
}
