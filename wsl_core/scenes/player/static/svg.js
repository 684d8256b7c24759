// The part of a canvas's interface that the layers use, writing SVG instead of pixels.

import { svgElement } from "./dom.js";

const STATE = /** @type {const} */ ([
  "fillStyle",
  "strokeStyle",
  "lineWidth",
  "lineJoin",
  "globalAlpha",
  "font",
  "textAlign",
  "textBaseline",
  "imageSmoothingEnabled",
  "dashes",
  "group",
]);
/** @type {Record<string, string>} */
const ANCHORS = { center: "middle", right: "end" };
// Shifts, since not every program that opens SVG knows its baselines.
/** @type {Record<string, string>} */
const DROPS = { middle: "0.35em", top: "0.8em" };

export class SvgContext {
  fillStyle = "black";
  strokeStyle = "black";
  lineWidth = 1;
  lineJoin = "miter";
  globalAlpha = 1;
  font = "10px sans-serif";
  textAlign = "left";
  textBaseline = "alphabetic";
  imageSmoothingEnabled = true;
  /** @type {number[]} */
  dashes = [];
  #path = "";
  #nClips = 0;
  /** @type {object[]} */
  #saved = [];
  #ruler = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d")
  );

  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    this.root = svgElement("svg", { width, height, viewBox: `0 0 ${width} ${height}` });
    this.group = this.root;
  }

  save() {
    this.#saved.push(Object.fromEntries(STATE.map((name) => [name, this[name]])));
  }

  restore() {
    Object.assign(this, this.#saved.pop());
  }

  /** @type {(x: number, y: number) => void} */
  translate = (x, y) => {
    this.group = this.#add("g", { transform: `translate(${x} ${y})` });
  };

  clip() {
    const id = `area-${this.#nClips++}`;
    this.#add("clipPath", { id }).append(svgElement("path", { d: this.#path }));
    this.group = this.#add("g", { "clip-path": `url(#${id})` });
  }

  /** @param {number[]} dashes */
  setLineDash(dashes) {
    this.dashes = dashes;
  }

  beginPath() {
    this.#path = "";
  }

  /** @param {number[]} place */
  moveTo(...place) {
    this.#extend("M", place);
  }

  /** @param {number[]} place */
  lineTo(...place) {
    this.#extend(this.#path ? "L" : "M", place);
  }

  /** @param {number[]} places */
  quadraticCurveTo(...places) {
    this.#extend("Q", places);
  }

  /** @type {(x: number, y: number, radius: number, first: number, last: number) => void} */
  arc = (x, y, radius, first, last) => {
    const at = (/** @type {number} */ angle) => [
      x + radius * Math.cos(angle),
      y + radius * Math.sin(angle),
    ];
    this.lineTo(...at(first));
    // In halves, since one arc of SVG cannot close a circle.
    for (const angle of [(first + last) / 2, last])
      this.#extend("A", [radius, radius, 0, 0, 1, ...at(angle)]);
  };

  /** @param {number[]} box */
  rect(...box) {
    this.#path += outline(box);
  }

  fill() {
    this.#add("path", { d: this.#path, ...this.#filled() });
  }

  stroke() {
    this.#add("path", { d: this.#path, ...this.#stroked() });
  }

  /** @param {number[]} box */
  fillRect(...box) {
    this.#add("path", { d: outline(box), ...this.#filled() });
  }

  /** @param {number[]} box */
  strokeRect(...box) {
    this.#add("path", { d: outline(box), ...this.#stroked() });
  }

  /** @type {(text: string, x: number, y: number) => void} */
  fillText = (text, x, y) => this.#write(text, { x, y, ...this.#filled() });

  /** @type {(text: string, x: number, y: number) => void} */
  strokeText = (text, x, y) => this.#write(text, { x, y, ...this.#stroked() });

  /** @param {string} text */
  measureText(text) {
    this.#ruler.font = this.font;
    return this.#ruler.measureText(text);
  }

  /**
   * An image must hold SVG, in a data: address, and goes in as shapes. A canvas stays pixels.
   * @param {HTMLCanvasElement | HTMLImageElement} image
   * @param {number[]} box
   */
  drawImage(image, ...[x, y, width, height]) {
    if (image instanceof HTMLImageElement) {
      const markup = decodeURIComponent(image.src.slice(image.src.indexOf(",") + 1));
      const svg = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
      // Where the page's font is missing, a label is wider than the room that it was given.
      for (const [name, value] of Object.entries({ x, y, width, height, overflow: "visible" }))
        svg.setAttribute(name, `${value}`);
      this.group.append(svg);
      return;
    }
    // SVG has no negative sizes, which a canvas takes too.
    const node = this.#add("image", {
      x: Math.min(x, x + width),
      y: Math.min(y, y + height),
      width: Math.abs(width),
      height: Math.abs(height),
      preserveAspectRatio: "none",
      style: this.imageSmoothingEnabled ? "" : "image-rendering: pixelated",
    });
    node.setAttributeNS("http://www.w3.org/1999/xlink", "xlink:href", image.toDataURL());
  }

  /**
   * @param {string} command
   * @param {number[]} numbers
   */
  #extend(command, numbers) {
    if (numbers.every(Number.isFinite)) this.#path += command + numbers.map(rounded).join(" ");
  }

  /**
   * @param {string} text
   * @param {Record<string, string | number>} look
   */
  #write(text, look) {
    const placing = {
      "text-anchor": ANCHORS[this.textAlign] ?? "start",
      dy: DROPS[this.textBaseline] ?? 0,
      // So that it keeps to its room where the page's font is missing.
      textLength: rounded(this.measureText(text).width),
      lengthAdjust: "spacingAndGlyphs",
    };
    const [, weight = "400", size, family] = this.font.match(/(?:(\d+) )?(\S+px) (.*)/) ?? [];
    const font = { "font-weight": weight, "font-size": size, "font-family": family };
    this.#add("text", { ...look, ...placing, ...font }).append(text);
  }

  #filled() {
    return { fill: this.fillStyle, opacity: this.globalAlpha };
  }

  #stroked() {
    return {
      fill: "none",
      stroke: this.strokeStyle,
      opacity: this.globalAlpha,
      "stroke-width": rounded(this.lineWidth),
      "stroke-linejoin": this.lineJoin,
      "stroke-dasharray": this.dashes.join(" ") || "none",
    };
  }

  /**
   * @param {string} tag
   * @param {Record<string, string | number>} attributes
   */
  #add(tag, attributes) {
    return this.group.appendChild(svgElement(tag, attributes));
  }
}

/** @param {number} value */
function rounded(value) {
  return Math.round(100 * value) / 100;
}

/** @param {number[]} box */
function outline(box) {
  const [x, y, width, height] = box.map(rounded);
  return `M${x} ${y}h${width}v${height}h${-width}z`;
}
