// One card: a title, a legend, and a chart with its layers on a canvas underneath.

import { Chart } from "./chart/chart.js";
import { element } from "./dom.js";
import { downloadMenu } from "./downloads.js";
import { exploreByKeys } from "./exploring.js";
import { glyph, legend } from "./legend.js";
import { MapSwitch } from "./maps.js";
import { Painter } from "./painter.js";
import { followPointer } from "./pointer.js";

/** @typedef {{zoom: import("./chart/chart.js").Zoom, toggles: Record<string, boolean>}} Preferences */

const TITLE_PIXELS = 30; // a panel that shows no more than this is out of sight
const LULL_MS = 300;
const requestIdle = window.requestIdleCallback ?? setTimeout; // Safari has none

export class Panel {
  #notYet = element("p", { class: "dl-not-yet" });
  #drawnFor = "";
  #listeners = new AbortController();
  /** @type {MapSwitch | undefined} */
  #mapSwitch;
  #isSeen = false;
  #lull = 0;

  /**
   * @param {import("./types.js").PanelSpec} spec
   * @param {import("./types.js").Scene} scene
   * @param {import("./timeline.js").Timeline} timeline
   * @param {Preferences} preferences Changed in place, so that they outlive this panel.
   */
  constructor(spec, scene, timeline, preferences) {
    /** @type {import("./types.js").PanelSpec} */
    this.spec = spec;
    this.scene = scene;
    this.timeline = timeline;
    this.toggles = preferences.toggles;
    const { signal } = this.#listeners;
    /** @type {Chart} */
    this.chart = new Chart(spec, preferences.zoom, () => this.#measure());
    this.legend = legend(spec.keys, scene.ink);
    this.#notYet.append(`Nothing to show until step ${spec.first_frame}`);

    const help = element(
      "span",
      { class: "dl-help", tabindex: "0", role: "note", "aria-label": spec.help },
      "?",
    );
    const projection = spec.layers.find((layer) => layer.kind === "Projection");
    const drawn = spec.layers.filter((layer) => layer !== projection);
    const layers = () => this.#mapSwitch?.layers ?? drawn;
    const switchedOn = () => layers().filter((layer) => this.#isOn(layer.toggle));
    this.painter = new Painter(scene, timeline, switchedOn);
    if (projection) {
      const onMove = () => {
        this.painter.paint(true);
        this.refresh();
      };
      this.#mapSwitch = new MapSwitch(projection, drawn, this.toggles, onMove, signal);
    }
    const canBrush = spec.x.fixed && spec.y.fixed && drawn.some((layer) => layer.kind === "Cells");
    this.chart.node.classList.toggle("dl-brushes", canBrush);
    // Layers that take turns share one switch.
    const switches = new Map(drawn.map(({ toggle }) => [toggle?.label, toggle]));
    const checkboxes = [...switches.values()].flatMap((each) => (each ? this.#checkbox(each) : []));
    const stack = element(
      "div",
      { class: "dl-stack" },
      this.painter.canvas,
      this.chart.node,
      this.#notYet,
      followPointer(this.chart, this.painter, canBrush, signal),
    );
    const tools = [this.#mapSwitch?.node ?? "", downloadMenu(this), help];
    this.node = element(
      "section",
      {
        id: `panel-${spec.name}`,
        class: `dl-panel dl-${spec.size}`,
        "data-panel": spec.name,
        "aria-label": spec.title,
      },
      element("header", {}, element("strong", {}, spec.title), ...tools),
      this.legend.node,
      stack,
    );
    if (checkboxes.length) this.node.append(element("div", { class: "dl-toggles" }, ...checkboxes));

    const points = () => layers().find((layer) => layer.kind === "Points");
    if (points() && spec.size === "large")
      exploreByKeys(this.chart.node, /** @type {any} */ (points), this.chart, timeline, signal);
    timeline.addEventListener("paint", () => this.#soonestIfSeen(() => this.#paint()));
    this.observers = [
      new ResizeObserver(() => this.#soonestIfSeen(() => this.#catchUp())),
      new IntersectionObserver(
        (entries) => {
          this.#isSeen = Boolean(entries.at(-1)?.isIntersecting);
          if (this.#isSeen) this.#catchUp();
        },
        { rootMargin: `0px 0px -${TITLE_PIXELS}px` },
      ),
    ];
  }

  /** @returns {import("./deck.js").Card} */
  get card() {
    const { topic, size, matters, first_frame } = this.spec;
    const [first, last] = matters ?? [first_frame, Infinity];
    return { node: this.node, topic, size, matters: (frame) => first <= frame && frame <= last };
  }

  /** The legend's entries, and those of the layers that are switched on. */
  get keysInView() {
    const toggles = this.spec.layers.flatMap(({ toggle }) =>
      toggle?.glyph && this.#isOn(toggle) ? { ...toggle, colour: this.scene.ink, values: [] } : [],
    );
    return [...this.spec.keys, ...toggles];
  }

  /** Call once the panel is in the page. */
  watch() {
    const { top, bottom } = this.node.getBoundingClientRect();
    this.#isSeen = bottom > 0 && top < innerHeight - TITLE_PIXELS;
    for (const observer of this.observers) observer.observe(this.node);
  }

  refreshInTurn() {
    this.#soonestIfSeen(() => this.refresh());
  }

  /**
   * A panel waits until it comes into sight; if it is only scrolled away, at most for a lull.
   * @param {() => unknown} work
   */
  #soonestIfSeen(work) {
    if (this.node.hidden) return;
    if (this.#isSeen) return work();
    clearTimeout(this.#lull);
    this.#lull = setTimeout(() => requestIdle(() => this.#catchUp()), LULL_MS);
  }

  #catchUp() {
    this.#paint();
    this.refresh();
  }

  /** Redraws the axes if the size or the theme has changed. */
  refresh() {
    const { clientWidth: width, clientHeight: height } = this.chart.node;
    if (!width || this.#listeners.signal.aborted) return;
    const { color: ink, fontFamily, fontSize } = getComputedStyle(this.chart.node);
    const title = this.#mapSwitch?.showsMap
      ? this.#mapSwitch.projection.map_title
      : this.spec.x.title;
    const state = [width, height, ink, fontSize, devicePixelRatio, title].join();
    if (state === this.#drawnFor) return;
    this.#drawnFor = state;
    this.chart.draw({ width, height, fontFamily, fontSize: parseFloat(fontSize) }, ink, title);
  }

  destroy() {
    for (const observer of this.observers) observer.disconnect();
    clearTimeout(this.#lull);
    this.#listeners.abort();
  }

  /** @param {import("./types.js").Toggle} toggle */
  #checkbox(toggle) {
    const box = element("input", { type: "checkbox" });
    box.checked = this.#isOn(toggle);
    box.addEventListener("change", () => {
      this.toggles[toggle.label] = box.checked;
      this.painter.paint(true);
    });
    return element(
      "label",
      {},
      box,
      toggle.label,
      toggle.glyph && glyph(toggle.glyph, "currentColor"),
    );
  }

  /** @param {import("./types.js").Toggle | null} toggle */
  #isOn(toggle) {
    return !toggle || (this.toggles[toggle.label] ?? toggle.on);
  }

  #measure() {
    this.painter.fitTo(this.chart);
    this.#paint();
  }

  #paint() {
    const { frame, blend } = this.timeline;
    this.legend.show(frame);
    this.#notYet.toggleAttribute("hidden", frame >= this.spec.first_frame);
    this.painter.paint();
    const isBusy = `${blend < 1 || !this.painter.isReady}`;
    if (this.node.ariaBusy !== isBusy) this.node.ariaBusy = isBusy;
  }
}
