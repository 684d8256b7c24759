// The card that tells the selected row's story.

import { cellsOf, thumbnail } from "./contents.js";
import { button, element, setAttribute, setText, shortNumber } from "./dom.js";
import { host } from "./host.js";
import { glyph } from "./legend.js";
import { reasonsFor } from "./reasons.js";

/**
 * @typedef {import("./types.js").Scene} Scene
 * @typedef {import("./timeline.js").Timeline} Timeline
 */

/**
 * @param {Scene} scene
 * @param {number} row
 * @param {number} frame
 */
export function describeRow(scene, row, frame) {
  const measures = Object.entries(scene.rows.measures).flatMap(([name, track]) => {
    const value = track.slot(frame) < 0 ? NaN : track.at(frame)[row];
    return Number.isNaN(value) ? [] : [`${name} ${shortNumber(value)}`];
  });
  const { run, styles, other_styles } = scene.rows;
  const label = (/** @type {import("./types.js").Track} */ track) =>
    scene.styles[track.at(frame)[row]].name;
  const others = Object.entries(other_styles).map(([name, track]) => `${name}: ${label(track)}`);
  return [...others, [`${run || "label now"}: ${label(styles)}`, ...measures].join(", ")].join(
    "; ",
  );
}

/**
 * @param {Scene} scene
 * @param {Timeline} timeline
 */
export function historyCard(scene, timeline) {
  const card = element("aside", {
    class: "dl-history",
    "aria-label": "History of the selected row",
  });
  const now = element("div");
  const why = element("div", { class: "dl-why" });
  const needle = element("i", { class: "dl-needle" });
  /** @type {number | null} */
  let shown = null;

  timeline.addEventListener("change", () => {
    const row = timeline.selected;
    card.toggleAttribute("hidden", row === null);
    setAttribute(card, "aria-live", timeline.playing ? "off" : "polite");
    if (row === null) return;
    if (row !== shown) fill((shown = row));
    setText(now, describeRow(scene, row, timeline.frame));
    why.replaceChildren(...reasonsFor(scene, row, timeline.frame));
    needle.style.left = `${(100 * (timeline.frame + 0.5)) / (timeline.last + 1)}%`;
  });

  /** @param {number} row */
  function fill(row) {
    const spells = spellsOf(scene, row);
    const name = element("strong", {}, scene.rows.names[row]);
    const close = button("Close (escape)", "×", () => timeline.select(null));
    const blocks = spells.map(({ style, first, last }) =>
      element("i", { style: `flex: ${last - first + 1}; background: ${style.colour}` }),
    );
    const links = spells.map(({ style, first, last }) => {
      const text =
        first === last ? `step ${first}: ${style.name}` : `steps ${first}–${last}: ${style.name}`;
      const link = button(text, text, () => timeline.seek(first));
      link.prepend(glyph(style.shape, style.colour));
      return link;
    });
    card.replaceChildren(
      thumbnail(scene.rows.contents, row),
      element("header", {}, name, element("span", {}, scene.rows.facts[row]), close),
      now,
      why,
      ...answerButtons(row),
      scene.rows.run && `Its labels in the run “${scene.rows.run}”:`,
      element("div", { class: "dl-strip" }, ...blocks, needle),
      element("div", { class: "dl-spells" }, ...links),
      cellsOf(scene.rows.contents, row),
    );
  }

  return card;
}

/**
 * With which a visitor says what a row truly is.
 * @param {number} row
 */
function answerButtons(row) {
  if (!host.answers) return [];
  const buttons = host.answers.classes.map((name, label) =>
    button(`Answer: ${name}`, name, () => host.answers?.report([row, label])),
  );
  return [element("div", { class: "dl-spells" }, element("span", {}, "I know it is"), ...buttons)];
}

/**
 * The stretches of frames over which a row keeps one label.
 * @param {Scene} scene
 * @param {number} row
 */
function spellsOf(scene, row) {
  /** @type {{style: import("./types.js").Style, first: number, last: number}[]} */
  const spells = [];
  for (let frame = 0; frame < scene.captions.length; frame++) {
    const style = scene.styles[scene.rows.styles.at(frame)[row]];
    const open = spells.at(-1);
    if (open?.style === style) open.last = frame;
    else spells.push({ style, first: frame, last: frame });
  }
  return spells;
}
