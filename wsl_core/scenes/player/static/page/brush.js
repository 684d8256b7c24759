// The pad's buttons that say what a stroke leaves behind.

import { button, element } from "../dom.js";
import { glyph } from "../legend.js";

/** @type {Record<string, string>} */
const NAMES = { positive: "labelled positive" };

export class Brush {
  node = element("div", { role: "group", "aria-label": "Brush" });
  #erases = false;
  #isSet = false;
  /** @type {string[]} In the order of their styles. */
  #offered = [];

  /** @param {import("./pad.js").PadData} data */
  constructor({ labels, styles, sets }) {
    this.labels = labels;
    this.styles = styles;
    this.sets = sets;
    this.chosen = [labels[0]];
  }

  /** Null for the eraser. */
  get label() {
    return this.#erases ? null : [...this.chosen].sort().join("");
  }

  /** @param {string} label */
  stylesOf(label) {
    return (this.sets ? [...label] : [label]).map((one) => this.styles[this.#offered.indexOf(one)]);
  }

  /**
   * Offers the classes in use and one more, so that each has the colour that the player gives it.
   * @param {string[]} drawn Every point's label.
   */
  show(drawn) {
    const used = new Set(this.sets ? drawn.join("") : this.labels);
    const unused = this.labels.filter((label) => !used.has(label));
    const fresh = unused.filter(
      (label, i) => i < Math.max(1, 3 - used.size) || this.chosen.includes(label),
    );
    const offered = [...this.labels.filter((label) => used.has(label)), ...fresh];
    if (offered.join() === this.#offered.join()) return;
    this.#offered = offered;
    this.#render();
  }

  #render() {
    const focused = [...this.node.children].indexOf(
      /** @type {Element} */ (document.activeElement),
    );
    const toggle = (
      /** @type {string} */ name,
      /** @type {boolean} */ on,
      /** @type {() => void} */ act,
    ) => {
      const node = button(name, name, () => {
        act();
        this.#render();
      });
      node.setAttribute("aria-pressed", `${on}`);
      return node;
    };
    const buttons = [...this.#offered].sort().map((label) => {
      const isOn = !this.#erases && this.chosen.includes(label);
      const node = toggle(NAMES[label] ?? label, isOn, () => this.#choose(label));
      const [{ shape, colour }] = this.stylesOf(label);
      node.prepend(glyph(shape, colour));
      return node;
    });
    if (this.sets) {
      const several = toggle("candidate set", this.#isSet && !this.#erases, () => {
        this.#isSet = this.#erases || !this.#isSet;
        this.#erases = false;
        const others = this.#offered.filter((label) => label !== this.chosen[0]);
        this.chosen = [this.chosen[0], ...others.slice(0, this.#isSet ? 1 : 0)];
      });
      buttons.push(several);
    }
    buttons.push(toggle("erase", this.#erases, () => (this.#erases = !this.#erases)));
    this.node.replaceChildren(...buttons);
    buttons[focused]?.focus();
  }

  /** @param {string} label */
  #choose(label) {
    const others = this.chosen.filter((each) => each !== label);
    if (!this.#isSet) this.chosen = [label];
    else if (others.length === this.chosen.length) this.chosen.push(label);
    else if (others.length && !this.#erases) this.chosen = others;
    this.#erases = false;
  }
}
