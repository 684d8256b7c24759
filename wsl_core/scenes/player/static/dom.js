/**
 * Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/**
 * @param {string} path On a 24 × 24 grid.
 * @param {Record<string, string>} attributes Of the path.
 */
export function icon(path, attributes = { fill: "currentColor" }) {
  const svg = svgElement("svg", { viewBox: "0 0 24 24", class: "dl-icon", "aria-hidden": "true" });
  svg.append(svgElement("path", { d: path, ...attributes }));
  return svg;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function svgElement(tag, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, `${value}`);
  return node;
}

/**
 * @param {string} text
 * @param {number} x Of its middle.
 * @param {number} y Likewise.
 * @param {number} size
 * @param {Record<string, string>} attributes
 */
export function svgText(text, x, y, size, attributes = {}) {
  const node = svgElement("text", { x, y: y + 0.35 * size, "font-size": size, ...attributes });
  node.append(text);
  return node;
}

/**
 * @param {string} label
 * @param {Node | string} content
 * @param {() => void} action
 */
export function button(label, content, action) {
  const node = element("button", { type: "button", "aria-label": label, title: label }, content);
  node.addEventListener("click", action);
  return node;
}

/**
 * Leaves the node alone if it already says so, which spares a layout.
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  const only = node.childNodes.length === 1 ? node.firstChild : null;
  // Changing a text node costs less than replacing it.
  if (node.textContent !== text) (only instanceof Text ? only : node).textContent = text;
}

/**
 * Likewise, which spares the matching of styles.
 * @param {Element} node
 * @param {string} name
 * @param {string} value
 */
export function setAttribute(node, name, value) {
  if (node.getAttribute(name) !== value) node.setAttribute(name, value);
}

/** @param {number} value */
export function shortNumber(value) {
  const rounded = Number(value.toPrecision(3));
  const text = rounded && Math.abs(rounded) < 1e-3 ? rounded.toExponential() : String(rounded);
  return text.replaceAll("-", "−");
}
