// What an axis spans, where its values fall, and which of them it names.

/**
 * @typedef {import("../types.js").AxisSpec} AxisSpec
 * @typedef {[number, number]} Range Left to right, or bottom to top. Exponents, if logarithmic.
 * @typedef {import("../types.js").Axis & {range: Range}} Scale
 * @typedef {{value: number, label: string}} Tick
 */

const PADDING = 0.05;

/**
 * @param {AxisSpec} axis
 * @param {(number | null)[]} values To be held, if the axis names no range.
 * @returns {Range}
 */
export function ownRange(axis, values) {
  if (axis.range && axis.range[0] !== axis.range[1]) return axis.range;
  const known = (axis.range ?? values).filter((value) => value !== null);
  if (axis.rangemode === "tozero" || !known.length) known.push(0);
  const [low, high] = [Math.min(...known), Math.max(...known)];
  const padding = PADDING * (high - low || Math.abs(high)) || 1;
  return [axis.rangemode === "tozero" && !low ? 0 : low - padding, high + padding];
}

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
 * @param {AxisSpec} axis
 * @param {Range} range
 * @param {number} from The pixel of the range's first end.
 * @param {number} to
 * @returns {Scale}
 */
export function scale(axis, range, from, to) {
  const [first, last] = range;
  const pixels = (to - from) / (last - first);
  const isLog = axis.type === "log";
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
  /** @type {(values: number[], texts?: string[]) => Tick[]} */
  const inView = (values, texts) =>
    values
      .map((value, i) => ({ value, label: texts?.[i] ?? label(value) }))
      .filter(({ value }) => holds(along, along.toPixel(value)));
  const values = axis.tickvals ?? roundNumbers(along.range, most, axis.whole ? 1 : 0);
  const ticks = inView(values, axis.ticktext);
  if (axis.type !== "log" || ticks.length > 1) return ticks;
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
  const rough = Math.max(leastStep, (high - low) / most);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, i) => (first + i) * step);
}
