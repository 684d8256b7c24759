// The course with no server. lessons/site.py writes what this reads.

import { element } from "../dom.js";
import { mount, unmount } from "../main.js";
import { offerMap } from "../maps.js";
import { present } from "../sharing.js";
import { wantsStillness } from "../timeline.js";
import { fromBase64 } from "../unpack.js";
import { mountStory } from "./story.js";
import { mountWorked, unmountWorked } from "./worked.js";

/**
 * @typedef {{link: string, shown: string, story: import("./story.js").Story, parts: string[]}} Screen
 * @typedef {{key: string | null, label: string, prompt: string, start: number, screens: Screen[]}} Beat
 * @typedef {{name: string, title: string, about: string, beats: Beat[]}} Lesson
 */

const byId = (/** @type {string} */ id) => /** @type {any} */ (document.getElementById(id));
const asked = (/** @type {string} */ name) => new URLSearchParams(location.search).get(name);
/** @type {Map<string, Promise<any>>} */
const parts = new Map();
let turn = 0; // a screen that loads slowly must not replace a later one

/** @param {Lesson[]} lessons */
export function openCourse(lessons) {
  const isFirstSight = !location.search;
  addEventListener("popstate", () => showBeat(lessons));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => showBeat(lessons));
  document.addEventListener("click", (event) => {
    /** @type {HTMLAnchorElement | null} */
    const link = /** @type {Element} */ (event.target).closest("a[data-beat][href]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const url = new URL(link.href);
    for (const name of ["present", "embed"]) if (asked(name)) url.searchParams.set(name, "1");
    history.pushState({}, "", url);
    byId("contents").open = false;
    showBeat(lessons);
  });
  const turnBeat = (/** @type {KeyboardEvent} */ event) => {
    const link = byId({ PageDown: "onward", PageUp: "back" }[event.key] ?? "");
    if (!link || asked("embed")) return;
    event.stopPropagation();
    event.preventDefault();
    link.click();
  };
  document.addEventListener("keydown", turnBeat, { capture: true });
  const entries = lessons.map((lesson) =>
    element(
      "li",
      {},
      element("a", { "data-beat": "", href: addressOf(lesson, 0) }, lesson.title),
      ` ${lesson.about}`,
    ),
  );
  byId("lessons").append(...entries);
  showBeat(lessons).then(() => {
    if (isFirstSight && !wantsStillness())
      /** @type {any} */ (document.querySelector(".dl-play"))?.click();
  });
}

/** @param {Lesson[]} lessons */
async function showBeat(lessons) {
  present();
  document.body.classList.toggle("embedded", Boolean(asked("embed")));
  const lesson = lessons.find(({ name }) => name === (asked("lesson") ?? lessons[0].name));
  const place = Number(asked("beat") ?? 1) - 1;
  const beat = lesson?.beats[place];
  byId("beat").hidden = !beat;
  if (!lesson || !beat) {
    const lacking = lesson
      ? `beat “${asked("beat")}” in this lesson`
      : `lesson “${asked("lesson")}”`;
    byId("contents").open = true;
    return say(`There is no ${lacking}. Choose one from the list.`);
  }
  document.title = byId("title").textContent = `${lessons.indexOf(lesson) + 1}. ${lesson.title}`;
  byId("place").textContent = `${place + 1} of ${lesson.beats.length}`;
  const stops = lessons.flatMap((each) => each.beats.map((_, n) => addressOf(each, n)));
  const here = stops.indexOf(addressOf(lesson, place));
  for (const [id, stop] of [
    ["back", stops[here - 1]],
    ["onward", stops[here + 1]],
  ]) {
    if (stop) byId(id).href = stop;
    else byId(id).removeAttribute("href");
  }
  byId("onward").textContent = place + 1 < lesson.beats.length ? "Next →" : "Next lesson →";
  const source = new URL(`${addressOf(lesson, place)}&embed=1`, location.href);
  const frame = element("iframe", {
    src: source.href,
    title: lesson.title,
    width: "100%",
    height: "720",
  });
  byId("embedding").value = frame.outerHTML;
  return offerControl(beat);
}

/** @param {Beat} beat */
function offerControl({ key, label, prompt, start, screens }) {
  const [slider, name] = [byId("slider"), `try_${key}`];
  const linked = screens.findIndex((screen) => screen.link === asked(name));
  byId("try").hidden = key === null;
  byId("prompt").textContent = prompt;
  byId("label").textContent = label;
  Object.assign(slider, { max: screens.length - 1, value: linked < 0 ? start : linked });
  const show = () => {
    const screen = screens[slider.valueAsNumber];
    slider.ariaValueText = byId("value").value = screen.shown;
    return showScreen(screen);
  };
  slider.oninput = () => {
    const url = new URL(location.href);
    if (slider.valueAsNumber === start) url.searchParams.delete(name);
    else url.searchParams.set(name, screens[slider.valueAsNumber].link);
    history.replaceState(history.state, "", url);
    show();
  };
  return show();
}

/** @param {Screen} screen */
async function showScreen(screen) {
  const [own, stage] = [++turn, byId("stage")];
  try {
    const { scene, example, places } = Object.assign(
      {},
      ...(await Promise.all(screen.parts.map(load))),
    );
    if (own !== turn) return;
    say("");
    mountStory(byId("story"), screen.story);
    if (places) offerMap(stage, places);
    if (scene) {
      unmountWorked(stage);
      await mount(stage, fromBase64(scene));
    } else {
      await unmount(stage);
      if (own === turn) mountWorked(stage, example);
    }
  } catch (error) {
    say(`${/** @type {Error} */ (error).message}`);
  }
}

/** @param {string} name */
function load(name) {
  const part =
    parts.get(name) ??
    new Promise((resolve, reject) => {
      const script = element("script", { src: `parts/${name}` });
      script.onload = () => resolve(/** @type {any} */ (script).holds);
      script.onerror = () => {
        parts.delete(name);
        reject(
          new Error("This step could not be loaded. The folder “parts” must lie beside this page."),
        );
      };
      document.head.append(script);
    });
  parts.set(name, part);
  return part;
}

/** @type {(lesson: Lesson, place: number) => string} */
function addressOf({ name }, place) {
  return `?${new URLSearchParams({ lesson: name, ...(place ? { beat: `${place + 1}` } : {}) })}`;
}

/** @param {string} fault */
function say(fault) {
  Object.assign(byId("fault"), { textContent: fault, hidden: !fault });
}
