// Plays a recorded run over and over, without axes or controls.

import { element } from "../dom.js";
import { traceShape } from "../shapes.js";

/**
 * @typedef {object} Recording
 * @property {number[][]} points Within half a unit of the origin.
 * @property {number[]} given The points whose class is known, which are drawn larger.
 * @property {{name: string, colour: string, shape: string}[]} styles
 * @property {{step: number, right: number, styles: string}[]} frames With a digit for each point.
 */

const FRAME_MS = 420;
const FIRST_FRAME_MS = 900;
const LAST_FRAME_MS = 2600;
const RADIUS = 0.0105; // of the picture's height

/**
 * @param {HTMLElement} parent
 * @param {Recording} run
 */
export function mountTrailer(parent, run) {
  if (parent.querySelector(".dl-trailer")) return;
  const last = run.frames.length - 1;
  const [start, end] = [0, last].map((frame) => Math.round(100 * run.frames[frame].right));
  const label = `Points change class, and go from ${start}% to ${end}% right.`;
  const canvas = element("canvas", { role: "img", "aria-label": label });
  const [toggle, status] = [element("button", { type: "button" }), element("span", {})];
  const meter = element("meter", { "aria-hidden": "true" });
  const bar = element("div", {}, toggle, element("span", {}, "Accuracy"), meter, status);
  parent.append(element("div", { class: "dl-trailer" }, canvas, bar));

  let isPlaying = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  let frame = isPlaying ? 0 : last;
  let since = performance.now();
  let request = 0;

  const tick = () => {
    if (!canvas.isConnected) return;
    const stay = frame === 0 ? FIRST_FRAME_MS : frame === last ? LAST_FRAME_MS : FRAME_MS;
    const age = performance.now() - since;
    if (age > stay) {
      frame = (frame + 1) % run.frames.length;
      since = performance.now();
    }
    if (age > stay || age < 1.1 * FRAME_MS) show();
    request = requestAnimationFrame(tick);
  };
  const show = () => {
    const grown = isPlaying ? Math.min(1, (performance.now() - since) / FRAME_MS) : 1;
    draw(canvas, run, frame, grown);
    const { step, right } = run.frames[frame];
    meter.value = right;
    status.textContent = `Step ${step}: ${Math.round(100 * right)}% right`;
  };
  const carryOn = () => {
    toggle.textContent = isPlaying ? "Pause" : "Play";
    cancelAnimationFrame(request);
    show();
    if (isPlaying) request = requestAnimationFrame(tick);
  };
  toggle.addEventListener("click", () => {
    isPlaying = !isPlaying;
    carryOn();
  });
  new ResizeObserver(show).observe(canvas);
  carryOn();
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Recording} run
 * @param {number} frame
 * @param {number} grown From 0 to 1. A point that has just changed class swells, and settles.
 */
function draw(canvas, { points, given, styles, frames }, frame, grown) {
  const width = (canvas.width = Math.round(canvas.clientWidth * devicePixelRatio));
  const height = (canvas.height = Math.round(canvas.clientHeight * devicePixelRatio));
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const [now, before] = [frame, Math.max(frame - 1, 0)].map((each) => frames[each].styles);
  const reach = (/** @type {number} */ axis) => Math.max(...points.map((p) => Math.abs(p[axis])));
  const scale = 0.47 * Math.min(width / reach(0), height / reach(1));
  styles.forEach(({ colour, shape }, style) => {
    context.beginPath();
    points.forEach(([x, y], row) => {
      if (Number(now[row]) !== style) return;
      const swelling = now[row] === before[row] ? 1 : 2 - grown;
      const radius = RADIUS * height * (given.includes(row) ? 2 : swelling);
      traceShape(context, shape, width / 2 + x * scale, height / 2 - y * scale, radius);
    });
    context.fillStyle = colour;
    context.fill();
  });
}
