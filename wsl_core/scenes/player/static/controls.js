// The bar of buttons, the scrubber and the caption, and the keys that do the same.

import { button, element, icon, setAttribute, setText, svgElement } from "./dom.js";
import { isPresenting, sharingControls, togglePresenting } from "./sharing.js";
import { USUAL_SPEED } from "./timeline.js";

/** @typedef {import("./timeline.js").Timeline} Timeline */

const SPEEDS = [1, 2, 5, 10, 30];
const ONE_STEP = "This method answers in one step, so there is nothing to play.";
const COUNTS = new Intl.NumberFormat("en");
const PLAY = "M8 5v14l11-7z";
const PAUSE = "M6 5h4v14H6zM14 5h4v14h-4z";

/**
 * @param {import("./types.js").Scene} scene
 * @param {Timeline} timeline
 */
export function controlBar(scene, timeline) {
  const play = button("Play", "", () => timeline.togglePlay());
  play.className = "dl-play";
  const scrubber = element("input", {
    type: "range",
    min: "0",
    max: `${timeline.last}`,
    "aria-label": "Step",
  });
  scrubber.addEventListener("input", () => timeline.seek(scrubber.valueAsNumber));
  const notches = scene.stages.map((stage) =>
    element("i", { style: `left: ${(100 * stage.frame) / timeline.last}%` }),
  );
  const speeds = SPEEDS.map((speed) =>
    element("option", { value: `${speed}` }, `${speed / USUAL_SPEED}× speed`),
  );
  const speed = element("select", { "aria-label": "Speed" }, ...speeds);
  speed.value = `${timeline.speed}`;
  speed.addEventListener("change", () => (timeline.speed = Number(speed.value)));
  const position = element("span", { class: "dl-position" });
  const stage = element("strong", { class: "dl-stage" });
  const caption = element("span", { class: "dl-caption" });
  const release = button("Stop lighting these rows (escape)", "", () => timeline.hold([]));
  release.className = "dl-held";
  const narration = element("div", { class: "dl-narration" }, stage, caption, release);
  const sharing = sharingControls(scene.link_note, timeline);

  timeline.addEventListener("change", () => {
    setAttribute(narration, "aria-live", timeline.playing ? "off" : "polite");
    const action = timeline.playing ? "Pause" : "Play";
    if (play.title !== `${action} (space)`) {
      play.title = `${action} (space)`;
      play.setAttribute("aria-label", action);
      play.replaceChildren(icon(timeline.playing ? PAUSE : PLAY), action);
    }
    scrubber.value = `${timeline.frame}`;
    scrubber.style.setProperty("--dl-done", `${(100 * timeline.frame) / timeline.last}%`);
    setText(position, timeline.last ? `step ${timeline.frame} of ${timeline.last}` : ONE_STEP);
    setText(stage, scene.stages[timeline.stage].name);
    stage.toggleAttribute("hidden", !stage.textContent);
    release.toggleAttribute("hidden", !timeline.held.length);
    setText(release, `rows lit: ${COUNTS.format(timeline.held.length)} ×`);
    setText(caption, scene.captions[timeline.frame]);
  });

  const buttons = [
    play,
    button("Previous stage (shift ←)", icon("M5 6h2.5v12H5zM19 6v12l-10-6z"), () =>
      timeline.jumpStage(-1),
    ),
    button("Step back (←)", icon("M15 5l1.8 1.8L11.6 12l5.2 5.2L15 19l-7-7z"), () =>
      timeline.step(-1),
    ),
    button("Step forward (→)", icon("M9 5L7.2 6.8 12.4 12l-5.2 5.2L9 19l7-7z"), () =>
      timeline.step(1),
    ),
    button("Next stage (shift →)", icon("M16.5 6H19v12h-2.5zM5 6v12l10-6z"), () =>
      timeline.jumpStage(1),
    ),
  ];
  const track = element(
    "div",
    { class: "dl-scrubber", title: "The taller a bar, the more rows change their label there" },
    actionBars(timeline),
    scrubber,
    element("div", { class: "dl-notches" }, ...notches),
  );
  return element(
    "div",
    { class: "dl-bar" },
    element(
      "div",
      { class: "dl-controls" },
      ...(timeline.last || scene.dial ? [...buttons, track, position, speed] : [position]),
      ...sharing.buttons,
    ),
    sharing.strip,
    narration,
  );
}

/** @param {Timeline} timeline */
function actionBars({ action, last }) {
  const viewBox = `0 0 ${last || 1} 1`;
  const svg = svgElement("svg", { viewBox, preserveAspectRatio: "none", "aria-hidden": "true" });
  const bars = action.map((height, frame) => (height ? `M${frame} 1v${-height}` : ""));
  svg.append(svgElement("path", { d: bars.join("") }));
  return svg;
}

/**
 * @param {HTMLElement} root
 * @param {Timeline} timeline
 * @param {AbortSignal} signal
 */
export function listenToKeys(root, timeline, signal) {
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.altKey || event.ctrlKey || event.metaKey || keepsKey(root, target, event.key)) return;
    const move = (/** @type {1 | -1} */ direction) =>
      event.shiftKey ? timeline.jumpStage(direction) : timeline.step(direction);
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowLeft: () => move(-1),
      ArrowRight: () => move(1),
      Home: () => timeline.seek(0),
      End: () => timeline.seek(timeline.last),
      Escape() {
        if (timeline.selected !== null) timeline.select(null);
        else if (timeline.held.length) timeline.hold([]);
        else if (isPresenting()) togglePresenting(timeline);
      },
      p: () => togglePresenting(timeline),
      " ": () => timeline.togglePlay(),
    };
    if (!(event.key in actions)) return;
    event.preventDefault();
    actions[event.key]();
  };
  document.addEventListener("keydown", onKey, { signal });
}

/**
 * Whether the focused element has a use of its own for the key.
 * @param {HTMLElement} root
 * @param {HTMLElement} target
 * @param {string} key
 */
function keepsKey(root, target, key) {
  if (target.matches("[type=text]")) return true;
  if (key === " " && target.closest("button, select, summary, [type=checkbox]")) return true;
  const inputs =
    "input, textarea, select, [role=slider], [role=radio], [role=listbox], [role=menu], [role=dialog]";
  return !root.contains(target) && target.closest(inputs) !== null;
}
