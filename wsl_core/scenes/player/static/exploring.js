// Picks rows and zooms by keyboard, in a chart of points.

const ZOOM = 1.6;

/**
 * @param {HTMLElement} plot
 * @param {() => import("./types.js").Layer} points
 * @param {import("./chart/chart.js").Chart} chart
 * @param {import("./timeline.js").Timeline} timeline
 * @param {AbortSignal} signal
 */
export function exploreByKeys(plot, points, chart, timeline, signal) {
  plot.tabIndex = 0;
  plot.setAttribute("role", "application");
  plot.setAttribute("aria-label", "Points. Up and down pick a row; plus, minus and zero zoom.");
  const place = () => points().rows.at(timeline.frame).indexOf(timeline.selected);

  /** @param {number} by Places from left to right. */
  const pick = (by) => {
    const xs = points().x.at(timeline.frame);
    const order = Array.from(xs.keys()).sort((a, b) => xs[a] - xs[b]);
    const next = place() < 0 ? 0 : (order.indexOf(place()) + by) % order.length;
    timeline.select(points().rows.at(timeline.frame)[order.at(next)]);
  };
  /** @param {number} factor */
  const zoom = (factor) => {
    const centre = [points().x, points().y].map((track) => track.at(timeline.frame)[place()]);
    chart.zoomBy(factor, centre);
  };
  /** @type {Record<string, () => void>} */
  const actions = {
    ArrowDown: () => pick(1),
    ArrowUp: () => pick(-1),
    PageDown: () => pick(25),
    PageUp: () => pick(-25),
    "+": () => zoom(ZOOM),
    "=": () => zoom(ZOOM),
    "-": () => zoom(1 / ZOOM),
    0: () => chart.zoomOut(),
  };
  plot.addEventListener(
    "keydown",
    (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey || !(event.key in actions)) return;
      event.preventDefault();
      actions[event.key]();
    },
    { signal },
  );
}
