// Makes the charts end where the first screen does.

const GAP_PIXELS = 10;
const LEAST_CHANGE_PIXELS = 4;

let room = 0; // the next player starts from it, which spares a second layout

/**
 * Sets --dl-room to the height that is left under the top of `node`, and keeps it so.
 * @param {HTMLElement} node
 * @param {AbortSignal} signal
 */
export function fitToScreen(node, signal) {
  // A notebook's frame takes its height from ours.
  if (location.protocol === "about:") return;
  if (room) node.style.setProperty("--dl-room", `${room}px`);
  const fit = () => {
    let top = node.getBoundingClientRect().top;
    for (let above = node.parentElement; above; above = above.parentElement) top += above.scrollTop;
    const left = Math.floor(innerHeight - top - GAP_PIXELS);
    if (Math.abs(left - room) < LEAST_CHANGE_PIXELS) return;
    node.style.setProperty("--dl-room", `${(room = left)}px`);
  };
  fit();
  // Whatever grows above the node also grows something that holds it.
  const observer = new ResizeObserver(() => requestAnimationFrame(fit));
  for (let above = node.parentElement; above; above = above.parentElement) observer.observe(above);
  addEventListener("resize", fit, { signal });
  signal.addEventListener("abort", () => observer.disconnect());
}
