// What every page of the dashboard does, whatever it shows.

/** @type {Record<string, string>} */
const BEATS = { PageDown: ".st-key-beat-after a", PageUp: ".st-key-beat-before a" };

/** A listener that is added again, as for a new theme, still runs once. */
export function listen() {
  document.addEventListener("keydown", turnBeat, { capture: true });
  document.addEventListener("click", closeSidebar, { capture: true });
}

/** @type {(parent: HTMLElement, svg: {markup: string}) => void} Only for our own pictures. */
export function showSvg(parent, { markup }) {
  parent.innerHTML = markup;
}

/**
 * A presenter's clicker sends Page Down and Page Up.
 * @param {KeyboardEvent} event
 */
function turnBeat(event) {
  const link = event.key in BEATS && document.querySelector(BEATS[event.key]);
  if (!(link instanceof HTMLElement)) return;
  // A slider that was just tried, or the chart of a point that was just clicked, would take the key too.
  event.stopPropagation();
  event.preventDefault();
  if (!link.hasAttribute("disabled")) link.click();
}

/**
 * On a phone the sidebar covers the page, so it closes once one of its links is followed.
 * @param {MouseEvent} event
 */
function closeSidebar(event) {
  const sidebar = /** @type {Element} */ (event.target).closest?.("a")?.closest(".stSidebar");
  if (!sidebar || innerWidth > 768) return;
  /** @type {HTMLElement | null} */
  const button = sidebar.querySelector('[aria-label="Collapse sidebar"]');
  // The button would open a sidebar that Streamlit has begun to close by itself.
  requestAnimationFrame(() => sidebar.matches("[data-collapsed=false]") && button?.click());
}
