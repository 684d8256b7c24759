import { element, icon, setText } from "./dom.js";
import { shapeOutline } from "./shapes.js";

/** @type {Record<string, [string, Record<string, string>]>} */
const STROKED = {
  line: ["M1 12h22", { "stroke-width": "3.5" }],
  dash: ["M1 12h22", { "stroke-width": "3", "stroke-dasharray": "8 5" }],
  dot: ["M1 12h22", { "stroke-width": "3", "stroke-dasharray": "3 3" }],
  tick: ["M12 2v20", { "stroke-width": "3.5" }],
  ring: [shapeOutline("circle"), { "stroke-width": "3.5", "stroke-dasharray": "13 3.75" }],
  halo: [shapeOutline("circle"), { "stroke-width": "2.5" }],
  cross: ["M6 6l12 12M18 6L6 18", { "stroke-width": "3" }],
};

/**
 * @param {string} name
 * @param {string} colour
 */
export function glyph(name, colour) {
  if (name === "ramp")
    return element("i", {
      class: "dl-ramp",
      style: `background: linear-gradient(90deg, ${colour})`,
    });
  if (!(name in STROKED)) return icon(shapeOutline(name), { fill: colour });
  const [path, attributes] = STROKED[name];
  return icon(path, { ...attributes, fill: "none", stroke: colour });
}

/**
 * @param {import("./types.js").Key[]} keys
 * @param {string} ink
 */
export function legend(keys, ink) {
  /** @type {[HTMLElement, string[]][]} */
  const moving = [];
  const entries = keys.map((key) => {
    const entry = element("span", { class: "dl-key" }, key.label);
    if (key.glyph)
      entry.prepend(glyph(key.glyph, key.colour === ink ? "currentColor" : key.colour));
    if (key.values.length) {
      // As wide as its longest value, so that the legend never reflows during play.
      const width = Math.max(...key.values.map((value) => value.length));
      const value = element("b");
      entry.append(element("span", { class: "dl-value", style: `width: ${width + 0.3}ch` }, value));
      moving.push([value, key.values]);
    }
    return entry;
  });
  return {
    node: element("div", { class: "dl-legend" }, ...entries),
    /** @param {number} frame */
    show: (frame) => moving.forEach(([node, values]) => setText(node, values[frame])),
  };
}
