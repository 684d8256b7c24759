// A panel's menu of downloads: this step as PNG or SVG, and the whole run as a video.

import { button, element, icon } from "./dom.js";
import { pictureOf } from "./picture.js";
import { SvgContext } from "./svg.js";

/** @typedef {import("./panel.js").Panel} Panel */

const SCALE = 2;
const DOWNLOAD = "M11 4h2v8.2l3-3 1.4 1.4L12 16l-5.4-5.4L8 9.2l3 3zM5 18h14v2H5z";
const VIDEO_TYPES = ["video/mp4;codecs=avc1", "video/webm"]; // slides take the first more readily
const VIDEO_BITS_A_SECOND = 6e6;
const LAST_STEP_MS = 1500;

/** @param {Panel} panel */
export function downloadMenu(panel) {
  /** @type {(label: string, make: (panel: Panel) => Promise<Blob>, what: () => string) => Node} */
  const choice = (label, make, what) =>
    button(label, label, async () => {
      menu.hidden = true;
      panel.refresh();
      const name = `${panel.spec.name}-${what()}`;
      const file = await make(panel);
      const href = URL.createObjectURL(file);
      element("a", { href, download: `${name}.${file.type.split(/\W/)[1]}` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    });
  const step = () => `step-${panel.timeline.frame}`;
  const menu = element(
    "div",
    { class: "dl-menu", hidden: "" },
    choice("This step as PNG", png, step),
    choice("This step as SVG", svg, step),
    panel.timeline.last ? choice("The run as a video", video, () => "run") : "",
  );
  const opener = button("Download this chart", icon(DOWNLOAD), () => (menu.hidden = !menu.hidden));
  const node = element("span", { class: "dl-downloads" }, opener, menu);
  node.addEventListener("mouseleave", () => (menu.hidden = true));
  return node;
}

/**
 * @param {Panel} panel
 * @returns {Promise<Blob>}
 */
async function png(panel) {
  const picture = await pictureOf(panel);
  const page = sheet(picture.width, picture.heightAt(panel.timeline.frame));
  picture.draw(page, true);
  return new Promise((resolve) => page.canvas.toBlob((file) => file && resolve(file)));
}

/** @param {Panel} panel */
async function svg(panel) {
  const picture = await pictureOf(panel);
  const page = new SvgContext(picture.width, picture.heightAt(panel.timeline.frame));
  picture.draw(/** @type {any} */ (page), true);
  return new Blob([new XMLSerializer().serializeToString(page.root)], { type: "image/svg+xml" });
}

/**
 * Plays the run from its start, and films it until it ends or is paused.
 * @param {Panel} panel
 */
async function video(panel) {
  const { timeline, scene } = panel;
  const picture = await pictureOf(panel);
  const heights = scene.captions.map((_, frame) => picture.heightAt(frame));
  const page = sheet(picture.width, Math.max(...heights));
  const mimeType = VIDEO_TYPES.find((type) => MediaRecorder.isTypeSupported(type));
  const options = { mimeType, videoBitsPerSecond: VIDEO_BITS_A_SECOND };
  const recorder = new MediaRecorder(page.canvas.captureStream(30), options);
  /** @type {Promise<Blob>} */
  const film = new Promise((resolve) => (recorder.ondataavailable = ({ data }) => resolve(data)));
  // From the end, Play goes back to the start and lingers there.
  timeline.seek(timeline.last);
  timeline.togglePlay();
  timeline.from = 0;
  panel.node.classList.add("dl-filming");
  recorder.start();
  let playedAt = performance.now();
  while (performance.now() - playedAt < LAST_STEP_MS) {
    picture.draw(page, false);
    await new Promise(requestAnimationFrame);
    if (timeline.playing) playedAt = performance.now();
  }
  recorder.stop();
  panel.node.classList.remove("dl-filming");
  return film;
}

/**
 * @param {number} width
 * @param {number} height
 */
function sheet(width, height) {
  const canvas = element("canvas", { width: `${SCALE * width}`, height: `${SCALE * height}` });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(SCALE, SCALE);
  return context;
}
