// Builds a player from a packed scene. Nothing after that talks to the server.

import { pointAt, waitForAnswer } from "./veil.js";
import { controlBar, listenToKeys } from "./controls.js";
import { Deck, followLinksToPanels } from "./deck.js";
import { addDial, handsOff } from "./dial.js";
import { element } from "./dom.js";
import { fitToScreen, makeRoomFor } from "./fitting.js";
import { historyCard } from "./history.js";
import { host } from "./host.js";
import { mathsCard } from "./maths.js";
import { Panel } from "./panel.js";
import {
  hasArrived,
  isPresenting,
  keepAddress,
  linkedFrame,
  present,
  stopPresentingIfLeft,
} from "./sharing.js";
import { Timeline, wantsStillness } from "./timeline.js";
import { digestOf, unpack } from "./unpack.js";

/** @typedef {{view: string, dial?: string, timeline: Timeline, panels: Panel[], deck: Deck, refresh: () => void, destroy: () => void}} Player */

/** @type {WeakMap<HTMLElement, {digest: string, player: Promise<Player>}>} */
const mounted = new WeakMap();

let lastInput = "";
for (const type of ["pointerdown", "pointerup", "keydown"]) {
  document.addEventListener(type, () => (lastInput = type), { capture: true });
}

/**
 * Streamlit calls this again for a new run, and for a new theme.
 * @param {HTMLElement} parent
 * @param {Uint8Array} packed
 */
export async function mount(parent, packed) {
  const digest = digestOf(packed);
  const before = mounted.get(parent);
  const player =
    before?.digest === digest ? before.player : replace(parent, packed, before?.player);
  mounted.set(parent, { digest, player });
  (await player).refresh();
  return async () => {
    await unmount(parent);
    if (document.querySelector(".dl-player")) return;
    document.body.classList.remove("dl-has-player");
    stopPresentingIfLeft();
  };
}

/** @param {HTMLElement} parent */
export async function unmount(parent) {
  const player = mounted.get(parent)?.player;
  mounted.delete(parent);
  (await player)?.destroy();
}

/**
 * Once a lesson's question is answered, the whole run takes the place of its beginning, and plays.
 * @param {HTMLElement} parent
 * @param {Uint8Array} packed
 * @param {number} frame At which the question was asked.
 */
async function unveil(parent, packed, frame) {
  const player = replace(parent, packed, mounted.get(parent)?.player);
  mounted.set(parent, { digest: digestOf(packed), player });
  const { timeline } = await player;
  if (wantsStillness() || frame >= timeline.opening) return timeline.seek(timeline.opening);
  timeline.seek(frame);
  timeline.togglePlay(timeline.opening);
}

/**
 * @param {HTMLElement} parent
 * @param {Uint8Array} packed
 * @param {Promise<Player> | undefined} earlier
 * @returns {Promise<Player>}
 */
async function replace(parent, packed, earlier) {
  const [whole, old] = await Promise.all([unpack(packed), earlier?.catch(() => undefined)]);
  const listeners = new AbortController();
  const lift = () => unveil(parent, packed, timeline.last);
  const veil = waitForAnswer(whole.veil, lift, listeners.signal);
  const scene = veil?.scene ?? whole;
  const isSameDial = scene.dial && old?.dial === scene.dial.name;
  if (isSameDial) await handsOff();
  const timeline = new Timeline(scene);
  const sameView = old?.view === scene.view;
  if (old) timeline.speed = old.timeline.speed;
  else if (!isPresenting()) present();
  const isAnew = !old || hasArrived();
  if (isAnew) timeline.seek(linkedFrame(scene.link_steps) ?? timeline.opening);
  if (sameView) [timeline.selected, timeline.held] = [old.timeline.selected, old.timeline.held];
  const panels = scene.panels.map((spec) => {
    const twin = old?.panels.find((panel) => panel.spec.name === spec.name);
    // Other charts' axes depend on the run, so their zoom would mean something else now.
    const zoom = sameView && twin && spec.size === "large" ? twin.chart.zoom : {};
    const toggles = twin && !isAnew ? twin.toggles : {};
    return new Panel(spec, scene, timeline, { zoom, toggles });
  });
  const pictures = panels.filter((panel) => panel.spec.size === "large");
  const cards = panels.filter((panel) => !pictures.includes(panel)).map((panel) => panel.card);
  if (scene.maths) cards.push(mathsCard(scene.maths, timeline));
  const deck = new Deck(cards, timeline, old?.deck.chosen);
  const grid = element("div", { class: "dl-grid" }, ...pictures.map(({ node }) => node), deck.node);
  const card = historyCard(scene, timeline);
  const root = element(
    "div",
    { class: "dl-player", tabindex: "-1", "aria-busy": "true" },
    controlBar(scene, timeline),
    grid,
    card,
  );
  // The keys belong to the player after a click in it. A clicked button would take the space bar.
  const takeFocus = () => root.focus({ preventScroll: true });
  grid.addEventListener("pointerdown", takeFocus);
  root.addEventListener("click", (event) => {
    if (event.detail && /** @type {Element} */ (event.target).closest("button, label"))
      setTimeout(takeFocus);
  });
  root.classList.toggle("dl-veiled", veil !== null);
  if (veil) {
    timeline.addEventListener("change", () =>
      pointAt(timeline.selected, scene.rows.names[timeline.selected ?? 0]),
    );
  } else makeRoomFor(card, grid, timeline);
  listenToKeys(root, timeline, listeners.signal);
  keepAddress(timeline, scene.link_steps, listeners.signal);
  host.markRow = (row) => {
    timeline.select(row);
    if (row !== null) root.scrollIntoView({ block: "start" });
  };
  if (scene.dial) addDial(root, scene.dial, timeline);
  const hadFocus = isSameDial && parent.contains(document.activeElement);
  const wasPlaying = old?.timeline.playing;
  old?.destroy();
  parent.append(root);
  // Now that it is in the page, since a selected row's card needs to know its width.
  timeline.seek(isSameDial && !isAnew ? old.timeline.frame : timeline.frame);
  if (isSameDial && wasPlaying) timeline.togglePlay();
  document.body.classList.add("dl-has-player");
  document.body.classList.toggle("dl-plays-a-setting", Boolean(scene.dial));
  fitToScreen(grid, listeners.signal);
  followLinksToPanels(root, deck, listeners.signal);
  // Likewise after a click on a setting, which an arrow key would otherwise change again.
  const isOnSetting = document.activeElement?.matches("[type=radio], [type=range], [role=slider]");
  if (hadFocus || (isOnSetting && lastInput === "pointerup")) takeFocus();

  for (const panel of panels) panel.watch();
  const refresh = () => panels.forEach((panel) => panel.refreshInTurn());
  refresh();
  root.setAttribute("aria-busy", "false");
  return {
    view: scene.view,
    dial: scene.dial?.name,
    timeline,
    panels,
    deck,
    refresh,
    destroy() {
      timeline.pause();
      listeners.abort();
      for (const panel of panels) panel.destroy();
      root.remove();
    },
  };
}
