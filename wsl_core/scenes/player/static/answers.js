// Buttons with which a visitor says what a row truly is. Only a page that listens has them.

import { button, element } from "./dom.js";

/** @param {number} row */
export function answerButtons(row) {
  const listener = () => /** @type {any} */ (document.querySelector("[data-dl-answers]"));
  if (!listener()) return [];
  /** @type {string[]} */
  const classes = JSON.parse(listener().dataset.dlAnswers);
  const buttons = classes.map((name, label) =>
    button(`Answer: ${name}`, name, () => listener()?.dlAnswer(row, label)),
  );
  return [element("div", { class: "dl-spells" }, element("span", {}, "I know it is"), ...buttons)];
}
