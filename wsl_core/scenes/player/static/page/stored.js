// The browser's copy of each record of a visitor's work. ui/shell/stored.py has the server's.

const VERSION = 1;
const PREFIX = "disambiguation-lab:";

/** @typedef {Record<string, [number, any]>} Entries Each has a time, and the later one wins. */

/** @type {Map<string, Entries>} What the browser refused to keep. It lasts as long as the tab. */
const unsaved = new Map();

/** Tells of each change. Its `detail` names the keeper that should send it on, if any. */
export const changes = new EventTarget();
/** @param {string | null} keeper */
const tell = (keeper) => changes.dispatchEvent(new CustomEvent("change", { detail: keeper }));
addEventListener("storage", (event) => event.key?.startsWith(PREFIX) && tell("page"));

/** @param {string} name */
export const isUnsaved = (name) => unsaved.has(name);

/** @param {string} name */
function load(name) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

/**
 * @param {string} name
 * @returns {Entries}
 */
export function read(name) {
  const { version, entries } = load(name);
  const kept = Object.entries((version === VERSION && entries) || {});
  return merged(
    Object.fromEntries(kept.filter(([, entry]) => Array.isArray(entry) && entry.length === 2)),
    unsaved.get(name) ?? {},
  );
}

/**
 * Those of `entries` that `others` lack.
 * @param {Entries} entries
 * @param {Entries} others
 */
function newer(entries, others) {
  const isNewer = (/** @type {string} */ key) => entries[key][0] > (others[key]?.[0] ?? -1);
  return Object.fromEntries(Object.entries(entries).filter(([key]) => isNewer(key)));
}

/**
 * @param {Entries} entries
 * @param {Entries} others
 */
function merged(entries, others) {
  const all = { ...entries, ...newer(others, entries) };
  return Object.fromEntries(
    Object.entries(all).filter(([, [time]]) => time >= (all.deleted?.[0] ?? 0)),
  );
}

/**
 * @param {string} name
 * @param {Entries} entries
 * @param {string | null} keeper
 */
export function write(name, entries, keeper) {
  const before = read(name);
  const after = merged(before, entries);
  if (!Object.keys(newer(after, before)).length) return;
  try {
    if (load(name).version > VERSION) throw new Error("A later release wrote this.");
    localStorage.setItem(PREFIX + name, JSON.stringify({ version: VERSION, entries: after }));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, after);
  }
  tell(keeper);
}

/**
 * Later than every entry, even if the server's clock runs ahead.
 * @param {Entries} entries
 */
export function now(entries) {
  return Object.values(entries).reduce((latest, [time]) => Math.max(latest, time + 1), Date.now());
}

/**
 * Takes in what the server has, and sends it what it lacks. Streamlit calls this on each change.
 * @param {any} node
 * @param {{name: string, entries: Entries, session: string, keeper: string}} data
 * @param {(news: {name: string, entries: Entries}) => void} report
 */
export function keep(node, data, report) {
  const isNew = !node.send;
  node.send = () => {
    const entries = newer(read(data.name), data.entries);
    const news = JSON.stringify([data.session, entries]);
    if (!Object.keys(entries).length || news === node.sent) return;
    node.sent = news;
    report({ name: data.name, entries });
  };
  if (isNew) {
    const hear = (/** @type {any} */ { detail }) => {
      if (!node.isConnected) changes.removeEventListener("change", hear);
      else if (detail === data.keeper) node.send();
    };
    changes.addEventListener("change", hear);
  }
  write(data.name, data.entries, null);
  node.send();
}
