// Neighbourhood maps. One arrives after its run, and moves the points of a projection.

import { button, element } from "./dom.js";
import { wantsStillness } from "./timeline.js";
import { between, Track } from "./unpack.js";

/**
 * @typedef {import("./types.js").Layer} Layer
 * @typedef {{view: string, x: number[], y: number[]}} Places
 */

const MOST_KEPT = 4;
const GLIDE_MS = 900;
/** @type {Map<string, Places>} */
const maps = new Map();
const arrivals = new EventTarget();

/** @type {(parent: HTMLElement, places: Places) => void} For any player with these points. */
export function offerMap(_, places) {
  if (maps.has(places.view)) return;
  maps.set(places.view, places);
  for (const view of [...maps.keys()].slice(0, -MOST_KEPT)) maps.delete(view);
  arrivals.dispatchEvent(new Event(places.view));
}

/** The choice between a projection and its map. It moves every layer that has places. */
export class MapSwitch {
  #toMap;
  #toProjection;
  #timer = 0;
  #own;
  /** @type {Layer[]} */
  layers;

  /**
   * @param {Layer} projection
   * @param {Layer[]} layers
   * @param {Record<string, boolean>} toggles
   * @param {() => void} onMove
   * @param {AbortSignal} signal
   */
  constructor(projection, layers, toggles, onMove, signal) {
    this.projection = projection;
    this.layers = this.#own = layers;
    this.toggles = toggles;
    this.onMove = onMove;
    this.#toProjection = button("PCA", "PCA", () => this.#choose(false));
    this.#toMap = button("Neighbourhood map", "Map", () => this.#choose(true));
    const labels = { class: "dl-switch", role: "group", "aria-label": "Where the rows are drawn" };
    this.node = element("span", labels, this.#toProjection, this.#toMap);
    arrivals.addEventListener(projection.view, () => this.#glide(), { signal });
    signal.addEventListener("abort", () => cancelAnimationFrame(this.#timer));
    this.#place(this.#target());
    this.#label();
  }

  get showsMap() {
    const { label, on } = /** @type {import("./types.js").Toggle} */ (this.projection.toggle);
    return maps.has(this.projection.view) && (this.toggles[label] ?? on);
  }

  /** @param {boolean} wantsMap */
  #choose(wantsMap) {
    this.toggles[`${this.projection.toggle?.label}`] = wantsMap;
    this.#glide();
  }

  #label() {
    this.node.hidden = !maps.has(this.projection.view);
    this.#toMap.ariaPressed = `${this.showsMap}`;
    this.#toProjection.ariaPressed = `${!this.showsMap}`;
  }

  /** @returns {ArrayLike<number>[]} */
  #target() {
    const map = this.showsMap && maps.get(this.projection.view);
    return map ? [map.x, map.y] : placesIn(this.#own);
  }

  #glide() {
    this.#label();
    cancelAnimationFrame(this.#timer);
    const [from, to, start] = [placesIn(this.layers), this.#target(), performance.now()];
    const tick = () => {
      const share = wantsStillness() ? 1 : Math.min(1, (performance.now() - start) / GLIDE_MS);
      this.#place(from.map((old, i) => between(old, to[i], share ** 2 * (3 - 2 * share))));
      if (share < 1) this.#timer = requestAnimationFrame(tick);
      this.onMove();
    };
    tick();
  }

  /** @param {ArrayLike<number>[]} places */
  #place(places) {
    const [x, y] = places.map((each) => new Track(Float32Array.from(each), each.length, null));
    this.layers = this.#own.map((layer) => (layer.x ? { ...layer, x, y } : layer));
  }
}

/** @param {Layer[]} layers */
function placesIn(layers) {
  const { x, y } = /** @type {Layer} */ (layers.find((layer) => layer.kind === "Points"));
  return [x.at(0), y.at(0)];
}
