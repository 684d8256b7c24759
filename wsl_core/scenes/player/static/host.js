// What passes between a player and the dashboard around it. A replay has none of this.

/**
 * @typedef {object} Host
 * @property {{classes: string[], report: (answer: number[]) => void}} [answers] Of a row and label.
 * @property {(frame: number) => void} [useFrame] Sets a control to a played setting's value.
 * @property {(row: number | null) => void} [markRow] The player's.
 */

/** @type {Host} */
export const host = {};

/** @type {(parent: HTMLElement, classes: string[], report: (answer: number[]) => void) => Function} */
export function offerAnswers(_, classes, report) {
  const offer = (host.answers = { classes, report });
  return () => host.answers === offer && delete host.answers;
}

/** @type {(parent: HTMLElement, data: null, report: (frame: number) => void) => void} */
export function offerToUseFrames(_, __, report) {
  host.useFrame = report;
}

/** @type {(parent: any, ticked: {row: number | null, of: string}) => void} */
export function markRow(parent, ticked) {
  // Also called on a change of theme, and at first with no row; neither is a selection.
  const before = parent.ticked;
  parent.ticked = ticked;
  if (before?.of === ticked.of && before.row !== ticked.row) host.markRow?.(ticked.row);
}
