// The card with the algorithm, this step's formula, and what its symbols mean.

import { element, setAttribute } from "./dom.js";

const TOPIC = { name: "Maths", question: "What does this step compute?" };

/**
 * @param {import("./types.js").Maths} maths As markup, which ../maths.py has escaped.
 * @param {import("./timeline.js").Timeline} timeline
 * @returns {import("./deck.js").Card}
 */
export function mathsCard(maths, timeline) {
  const lines = maths.lines.map((line) => Object.assign(element("li"), { innerHTML: line }));
  const terms = maths.terms.map((term) => Object.assign(element("li"), { innerHTML: term }));
  const [rules, values] = [element("div", { class: "dl-rule" }), element("div")];
  /** @type {Map<string, HTMLElement>} A few formulas take turns, and are slow to lay out anew. */
  const kept = new Map();
  let written = "";
  const body = element(
    "div",
    { class: "dl-working", tabindex: "0" },
    element("ol", {}, ...lines),
    element("div", { class: "dl-formula" }, rules, values),
    element("ul", { "aria-label": "Symbols" }, ...terms),
  );
  const node = element(
    "section",
    { class: "dl-panel dl-maths", "aria-label": "The maths of this step" },
    element("header", {}, element("strong", {}, "The maths of this step")),
    body,
  );
  const update = () => {
    // New elements make the browser match the whole page's styles again, even hidden ones.
    if (node.hidden) return;
    const [lit, rule, markup] = maths.workings[timeline.frame];
    lines.forEach((line, i) => setAttribute(line, "aria-current", i === lit ? "step" : "false"));
    if (!kept.has(rule))
      kept.set(rule, rules.appendChild(Object.assign(element("div"), { innerHTML: rule })));
    for (const [each, holder] of kept) setAttribute(holder, "aria-hidden", `${each !== rule}`);
    if (markup !== written) values.innerHTML = written = markup;
  };
  timeline.addEventListener("change", update);
  return { node, topic: TOPIC, size: "half", matters: () => false, onShow: update };
}
