// What an axis spans, where its values fall, and which of them it names.

/**
 * @typedef {import("../types.js").AxisSpec} AxisSpec
 * @typedef {[number, number]} Range Left to right, or bottom to top. Exponents, if logarithmic.
 * @typedef {import("../types.js").Axis & {range: Range}} Scale
 * @typedef {{value: number, label: string}} Tick
 */

/**
 * @param {Range} range
 * @param {number} factor
 * @returns {Range}
 */
export function stretched([first, last], factor, middle = (first + last) / 2) {
  const reach = (factor * (last - first)) / 2;
  return [middle - reach, middle + reach];
}

/**
 * @param {Range} range
 * @param {number} from The pixel of the range's first end.
 * @param {number} to
 * @returns {Scale}
 */
export function scale(range, from, to, isLog = false) {
  const [first, last] = range;
  const pixels = (to - from) / (last - first);
  return {
    range,
    start: Math.min(from, to),
    length: Math.abs(to - from),
    toPixel: (value) => from + ((isLog ? Math.log10(value) : value) - first) * pixels,
    toValue(pixel) {
      const linear = first + (pixel - from) / pixels;
      return isLog ? 10 ** linear : linear;
    },
  };
}

/**
 * @param {AxisSpec} axis
 * @param {Scale} along
 * @param {number} spacing The pixels that a round number should have to itself.
 * @returns {Tick[]}
 */
export function ticksOf(axis, along, spacing) {
  const most = Math.max(5, Math.min(10, 1 + along.length / spacing));
  const label = (/** @type {number} */ value) =>
    axis.percent ? `${written(100 * value)}%` : written(value);
  /** @type {(values: number[], texts?: string[] | null) => Tick[]} */
  const inView = (values, texts) =>
    values
      .map((value, i) => ({ value, label: texts?.[i] ?? label(value) }))
      .filter(({ value }) => holds(along, along.toPixel(value)));
  const values = axis.ticks ?? roundNumbers(along.range, most, axis.whole ? 1 : 0);
  const ticks = inView(values, axis.labels);
  if (!axis.log || ticks.length > 1) return ticks;
  // Zoomed in between its own ticks, a logarithmic axis is nearly linear.
  return inView(roundNumbers([10 ** along.range[0], 10 ** along.range[1]], 5, 0));
}

/**
 * @param {import("../types.js").Axis} axis
 * @param {number} pixel
 */
export function holds({ start, length }, pixel) {
  return start - 0.5 <= pixel && pixel <= start + length + 0.5;
}

/**
 * The nearest place to `middle` at which something of this size is not cut off.
 * @param {number} middle
 * @param {number} size
 * @param {{start: number, length: number}} room
 */
export function keptWithin(middle, size, { start, length }) {
  return Math.max(start + size / 2, Math.min(start + length - size / 2, middle));
}

/**
 * @param {number} value
 * @param {number} digits By default, all but those that binary fractions add.
 */
export function written(value, digits = 12) {
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  const text =
    size >= 1e7 || (size && size < 1e-4)
      ? rounded.toExponential()
      : size >= 1e4
        ? rounded.toLocaleString("en-GB", { maximumSignificantDigits: digits })
        : `${rounded}`;
  return text.replaceAll("-", "−");
}

/**
 * @param {Range} range
 * @param {number} most
 * @param {number} leastStep
 */
function roundNumbers(range, most, leastStep) {
  const [low, high] = [Math.min(...range), Math.max(...range)];
  const step = roundStep(Math.max(leastStep, (high - low) / most));
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

/** @param {number} least */
export function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((multiple) => multiple * power >= least) ?? 10);
}
