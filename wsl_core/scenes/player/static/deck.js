// The column beside the points. It shows the cards of one question, or those that matter now.

import { button, element, setText } from "./dom.js";

/**
 * @typedef {import("./types.js").Topic} Topic
 * @typedef {object} Card
 * @property {HTMLElement} node
 * @property {Topic} topic
 * @property {string} size
 * @property {(frame: number) => boolean} matters
 * @property {() => void} [onShow]
 */

const ROOM = 2; // for cards of half the height
const NOW = { name: "Now", question: "What matters at this step?" };

export class Deck {
  #cards;
  #timeline;
  #shownFor = "";
  #question = element("p", { class: "dl-question" });
  #holder = element("div", { class: "dl-cards" });
  /** @type {Map<string, HTMLElement>} */
  #tabs = new Map();

  /**
   * @param {Card[]} cards
   * @param {import("./timeline.js").Timeline} timeline
   * @param {string} [chosen] The name of the open tab.
   */
  constructor(cards, timeline, chosen) {
    this.#cards = cards;
    this.#timeline = timeline;
    for (const { name, question } of [NOW, ...cards.map((card) => card.topic)]) {
      const tab = button(name, name, () => this.open(name));
      this.#tabs.set(name, Object.assign(tab, { title: question }));
    }
    this.chosen = chosen && this.#tabs.has(chosen) ? chosen : NOW.name;
    this.#holder.append(...cards.map((card) => card.node));
    this.node = element("div", { class: "dl-deck" }, this.#holder);
    this.node.hidden = !cards.length;
    if (cards.length > ROOM) {
      const labels = { class: "dl-tabs", role: "group", "aria-label": "Charts by question" };
      this.node.prepend(element("div", labels, ...this.#tabs.values()), this.#question);
    }
    timeline.addEventListener("change", () => this.#show());
    this.#show();
  }

  /** @param {string} name */
  open(name) {
    this.chosen = name;
    this.#show();
  }

  /** @param {Element} node Of any panel. */
  reveal(node) {
    const card = this.#cards.find((each) => each.node === node);
    if (card) this.open(card.topic.name);
  }

  #show() {
    const shown = this.#wanted();
    // Most steps leave the cards as they are, and the browser then need not style them again.
    const state = [this.chosen, ...shown.map((card) => this.#cards.indexOf(card))].join();
    if (state === this.#shownFor) return;
    this.#shownFor = state;
    for (const card of this.#cards) card.node.toggleAttribute("hidden", !shown.includes(card));
    for (const card of shown) card.onShow?.();
    this.#holder.classList.toggle("dl-many", shown.length > ROOM);
    for (const [name, tab] of this.#tabs) tab.ariaPressed = `${name === this.chosen}`;
    setText(this.#question, this.#tabs.get(this.chosen)?.title ?? "");
  }

  #wanted() {
    if (this.#cards.length <= ROOM) return this.#cards;
    if (this.chosen !== NOW.name)
      return this.#cards.filter((card) => card.topic.name === this.chosen);
    const current = this.#cards.filter((card) => card.matters(this.#timeline.frame));
    const choice = current.length ? current : this.#cards;
    if (choice[0].size === "tall") return [choice[0]];
    return choice.filter((card) => card.size !== "tall").slice(0, ROOM);
  }
}

/**
 * Follows links to "#panel-NAME", such as a finding's, even to a card that is put away.
 * @param {HTMLElement} root
 * @param {Deck} deck
 * @param {AbortSignal} signal
 */
export function followLinksToPanels(root, deck, signal) {
  const follow = (/** @type {MouseEvent} */ event) => {
    const link = /** @type {Element} */ (event.target).closest?.('a[href^="#panel-"]');
    const panel = link && document.getElementById(`${link.getAttribute("href")}`.slice(1));
    if (!panel || !root.contains(panel)) return;
    event.preventDefault();
    deck.reveal(panel);
    panel.scrollIntoView({ block: "nearest" });
    panel.animate({ boxShadow: Array(2).fill("0 0 0 3px var(--st-primary-color)") }, 2500);
  };
  document.addEventListener("click", follow, { signal, capture: true });
}
