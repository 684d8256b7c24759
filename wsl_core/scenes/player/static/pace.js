// How long Play stays on each step: long where labels change or rows travel, and else briefly.

const QUIET_TOTAL_MS = 5000; // shared among the steps at which nothing happens
const [SHORTEST_MS, LONGEST_MS] = [45, 1500];
const LEAST_ACTIVE_MS = 250;
const MOST_ACTIVE_TOTAL_MS = 16000;
const [LEAST_TRAVEL, FULL_TRAVEL] = [0.003, 0.1]; // of a chart's width, by the average row
const SHARE_OF_NEXT = 0.6; // the step before a move is its cause, and is worth seeing too

/**
 * How much happens at each frame, from 0 to 1, by the number of rows that change their label.
 * @param {import("./types.js").Scene} scene
 */
export function actionOf({ captions, rows }) {
  const tracks = [rows.styles, ...Object.values(rows.other_styles)];
  const counts = captions.map((_, frame) => {
    let count = 0;
    for (const track of frame ? tracks : []) {
      if (track.slot(frame) === track.slot(frame - 1)) continue;
      const [before, now] = [track.at(frame - 1), track.at(frame)];
      for (let row = 0; row < now.length; row++) if (before[row] !== now[row]) count++;
    }
    return count;
  });
  const most = Math.log1p(Math.max(1, ...counts));
  return counts.map((count) => Math.log1p(count) / most);
}

/**
 * How far rows travel across a chart at each frame, from 0 to 1.
 * @param {import("./types.js").Scene} scene
 */
export function travelOf({ captions, panels }) {
  const travel = captions.map(() => 0);
  for (const { layers, x: axis } of panels) {
    const x = layers.find((layer) => layer.kind === "Points")?.x;
    if (!x?.index) continue;
    const [left, right] = axis.range;
    for (let frame = 1; frame < travel.length; frame++) {
      if (x.slot(frame) === x.slot(frame - 1)) continue;
      const [before, now] = [x.at(frame - 1), x.at(frame)];
      let distance = 0;
      for (let row = 0; row < now.length; row++) distance += Math.abs(now[row] - before[row]);
      const share = distance / now.length / (right - left);
      if (share > LEAST_TRAVEL) travel[frame] = Math.min(1, Math.sqrt(share / FULL_TRAVEL));
    }
  }
  return travel;
}

/**
 * In milliseconds, at the usual speed.
 * @param {number[]} action
 * @param {number[]} travel
 */
export function staysOf(action, travel) {
  const interest = action.map((own, i) =>
    Math.max(own, SHARE_OF_NEXT * (action[i + 1] ?? 0), travel[i]),
  );
  interest[0] = 1; // the start states the problem
  const nQuiet = interest.filter((each) => !each).length;
  const quiet = Math.min(LONGEST_MS, Math.max(SHORTEST_MS, QUIET_TOTAL_MS / nQuiet));
  const stays = interest.map(
    (each) => each && LEAST_ACTIVE_MS + (LONGEST_MS - LEAST_ACTIVE_MS) * each ** 2,
  );
  const haste = Math.max(1, stays.reduce((sum, stay) => sum + stay) / MOST_ACTIVE_TOTAL_MS);
  const shortestActive = Math.min(...stays.filter(Boolean)) / haste;
  return stays.map((stay) => stay / haste || Math.min(quiet, shortestActive));
}
