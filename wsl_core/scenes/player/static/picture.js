// Lays a panel out as a picture: its title, its legend, its marks, its axes and the caption.

import { element } from "./dom.js";
import { glyph } from "./legend.js";

const PADDING = 12;

/**
 * @typedef {object} Picture
 * @property {number} width
 * @property {(frame: number) => number} heightAt
 * @property {(context: CanvasRenderingContext2D, isVector: boolean) => void} draw As it is now.
 */

/**
 * @param {import("./panel.js").Panel} panel
 * @returns {Promise<Picture>}
 */
export async function pictureOf({ spec, scene, timeline, chart, painter, keysInView: keys }) {
  const style = getComputedStyle(chart.node);
  const { color: ink, fontFamily } = style;
  const paper = style.getPropertyValue("--st-background-color") || "white";
  const { clientWidth: width, clientHeight: height } = chart.node;
  const em = parseFloat(style.fontSize);
  const icons = await Promise.all(
    keys.map((key) => iconOf(key.glyph, key.colour === scene.ink ? ink : key.colour)),
  );
  const axes = await loaded(chart.svgUrl());

  /**
   * Returns the height that it took.
   * @param {CanvasRenderingContext2D} context
   * @param {number} frame
   * @param {() => void} paintMarks
   */
  function compose(context, frame, paintMarks) {
    let y = PADDING;
    /** @type {(text: string, indent: number, x: number) => void} */
    const write = (text, indent, x) => context.fillText(text, PADDING + x + indent, y + 0.9 * em);
    const paragraph = (/** @type {string} */ text) => {
      for (const line of wrapped(text, width, context)) {
        write(line, 0, 0);
        y += 1.45 * em;
      }
    };
    context.fillStyle = ink;
    context.font = `600 ${1.15 * em}px ${fontFamily}`;
    paragraph(spec.title);
    context.font = `${em}px ${fontFamily}`;
    let x = 0;
    keys.forEach(({ label, values }, i) => {
      const [icon, indent] = [icons[i], icons[i] ? 1.3 * em : 0];
      // As wide as its widest value, so that the legend keeps still in a video.
      const widths = ["", ...values].map((value) => context.measureText(`${label} ${value}`).width);
      const span = indent + Math.max(...widths);
      if (x && x + span > width) [x, y] = [0, y + 1.4 * em];
      if (icon) context.drawImage(icon, PADDING + x, y, 1.1 * em, 1.1 * em);
      write(`${label} ${values[frame] ?? ""}`.trim(), indent, x);
      x += span + em;
    });
    if (keys.length) y += 1.5 * em;
    context.save();
    context.translate(PADDING, y);
    paintMarks();
    context.drawImage(axes, 0, 0, width, height);
    context.restore();
    y += height + 0.5 * em;
    paragraph(`Step ${frame}. ${scene.captions[frame].replace(/ Finished: .*/, "")}`);
    return Math.ceil(y + PADDING / 2);
  }

  const scrap = /** @type {CanvasRenderingContext2D} */ (element("canvas").getContext("2d"));
  return {
    width: width + 2 * PADDING,
    heightAt: (frame) => compose(scrap, frame, () => {}),
    draw(context, isVector) {
      context.fillStyle = paper;
      context.fillRect(0, 0, width + 2 * PADDING, 10 * height);
      compose(context, timeline.frame, () => painter.paintOn(context, isVector));
    },
  };
}

/**
 * @param {string} text
 * @param {number} width
 * @param {CanvasRenderingContext2D} context
 */
function wrapped(text, width, context) {
  return text.split("\n").flatMap((paragraph) => {
    /** @type {string[]} */
    const lines = [];
    for (const word of paragraph.split(" ")) {
      const longer = `${lines.at(-1)} ${word}`;
      if (lines.length && context.measureText(longer).width <= width)
        lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    return lines;
  });
}

/**
 * @param {string} name
 * @param {string} colour
 */
async function iconOf(name, colour) {
  const svg = name && glyph(name, colour);
  if (!(svg instanceof SVGElement)) return null;
  for (const side of ["width", "height"]) svg.setAttribute(side, "48");
  const markup = new XMLSerializer().serializeToString(svg);
  return loaded(`data:image/svg+xml,${encodeURIComponent(markup)}`);
}

/** @param {string} url */
async function loaded(url) {
  const image = element("img", { src: url });
  await image.decode();
  return image;
}
