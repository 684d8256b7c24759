// Rewrites some parameters of the page's address, or leaves for another page.

/** @type {(parent: HTMLElement, to: {path: string, pairs: string[][], prefix: string | null}) => void} */
export function setAddress(_, { path, pairs, prefix }) {
  // The visitor may have moved on since the server sent this.
  const isThere = location.pathname.replace(/\/$/, "").endsWith(`/${path}`);
  if (prefix !== null && isThere) rewrite(prefix, pairs);
  if (prefix === null && !isThere) leave(path, pairs);
}

/** @type {(prefix: string, pairs: string[][]) => void} */
function rewrite(prefix, pairs) {
  const url = new URL(location.href);
  for (const name of [...url.searchParams.keys()]) {
    if (name.startsWith(prefix)) url.searchParams.delete(name);
  }
  for (const [name, value] of pairs) url.searchParams.append(name, value);
  if (url.href !== location.href) history.replaceState(history.state, "", url);
}

/** @type {(path: string, pairs: string[][]) => void} */
function leave(path, pairs) {
  const url = new URL(path, location.href.replace(/\/?(\?.*)?$/, ""));
  url.search = new URLSearchParams(pairs).toString();
  history.pushState({}, "", url);
  // Streamlit then opens the address, as it does after Back.
  dispatchEvent(new PopStateEvent("popstate"));
}
