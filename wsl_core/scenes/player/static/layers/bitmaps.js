// Layers kept as pixels. Without a graphics card, thousands of paths are too slow to play.

import { Track } from "../unpack.js";

/**
 * @typedef {import("../types.js").View} View
 * @typedef {(context: CanvasRenderingContext2D, kind: number, x: number, y: number) => void} Paint
 * @typedef {{offsets: Int32Array, words: Int32Array}} Sprite
 */

export const CROWD = 1500;

/**
 * Differs whenever the layer should look different.
 * @param {object} layer
 * @param {View} view
 */
export function stateOf(layer, view) {
  const tracks = Object.values(layer).filter((value) => value instanceof Track);
  const glide = tracks.some((track) => track.isGliding(view)) ? [view.from, view.blend] : [];
  return [...tracks.map((track) => track.slot(view.frame)), ...glide].join();
}

/**
 * The layer's image, painted again only when one of its tracks has moved on.
 * @param {object} layer
 * @param {View} view
 * @param {(context: CanvasRenderingContext2D) => ImageData | void} paint
 * @returns {HTMLCanvasElement}
 */
export function cached(layer, view, paint) {
  const slots = stateOf(layer, view);
  const entry = view.cache.get(layer) ?? { canvas: document.createElement("canvas"), sprites: [] };
  view.cache.set(layer, entry);
  if (entry.slots !== slots) {
    const { canvas } = entry;
    const context = canvas.getContext("2d", { willReadFrequently: true });
    const image = paint(context);
    if (image && (image.width !== canvas.width || image.height !== canvas.height))
      Object.assign(canvas, { width: image.width, height: image.height });
    if (image) context.putImageData(image, 0, 0);
    entry.slots = slots;
  }
  return entry.canvas;
}

/**
 * For `cached` to paint on. The layer's last one is wiped, since a new one a frame is dear.
 * @param {object} layer
 * @param {View} view
 * @param {number} width
 * @param {number} height
 */
export function blankImage(layer, view, width, height) {
  /** @type {ImageData} */
  const image = (view.cache.get(layer).image ??= new ImageData(width, height));
  return { image, pixels: new Int32Array(image.data.buffer).fill(0) };
}

/**
 * Draws many paths that seldom change.
 * @param {object} layer
 * @param {View} view
 * @param {(context: CanvasRenderingContext2D) => void} paint
 */
export function drawKept(layer, view, paint) {
  if (view.isVector) return paint(view.context);
  const image = cached(layer, view, (context) => {
    Object.assign(context.canvas, sizeOf(view, 0));
    context.scale(devicePixelRatio, devicePixelRatio);
    context.translate(-view.x.start, -view.y.start);
    paint(context);
  });
  place(image, view, 0);
}

/**
 * Draws a mark of its kind at each place, or none for a kind below 0. A crowd is stamped.
 * @param {object} layer
 * @param {View} view
 * @param {Float32Array[]} places
 * @param {ArrayLike<number>} kinds
 * @param {number} reach Of the largest mark from its centre.
 * @param {Paint} paint
 */
export function drawMarks(layer, view, [xs, ys], kinds, reach, paint) {
  if (xs.length < CROWD || view.isVector) {
    xs.forEach((x, i) => kinds[i] < 0 || paint(view.context, kinds[i], x, ys[i]));
    return;
  }
  // With this border, a stamp needs no clipping.
  const border = Math.ceil(reach * devicePixelRatio) + 1;
  const stampAll = () => {
    const { width, height } = sizeOf(view, border);
    const { image, pixels } = blankImage(layer, view, width, height);
    const [scale, left, top] = [devicePixelRatio, view.x.start, view.y.start];
    /** @type {Sprite[]} */
    const sprites = view.cache.get(layer).sprites;
    for (let i = 0; i < xs.length; i++) {
      const x = Math.floor((xs[i] - left) * scale);
      const y = Math.floor((ys[i] - top) * scale);
      const isInside = x >= 0 && y >= 0 && x < width - 2 * border && y < height - 2 * border;
      if (kinds[i] < 0 || !isInside) continue;
      stamp(pixels, y * width + x, (sprites[kinds[i]] ??= sprite(paint, kinds[i], border, width)));
    }
    return image;
  };
  place(cached(layer, view, stampAll), view, border);
}

/**
 * Joins each start's place to its end's, unless that is below 0. A crowd is drawn pixel by pixel.
 * @param {object} layer
 * @param {View} view
 * @param {Float32Array[]} places
 * @param {ArrayLike<number>[]} pairs
 * @param {string} colour
 * @param {number} opacity
 */
export function drawLines(layer, view, [xs, ys], [starts, ends], colour, opacity) {
  if (starts.length < CROWD || view.isVector)
    return drawKept(layer, view, (context) => {
      for (let i = 0; i < starts.length; i++) {
        if (ends[i] < 0) continue;
        context.moveTo(xs[starts[i]], ys[starts[i]]);
        context.lineTo(xs[ends[i]], ys[ends[i]]);
      }
      Object.assign(context, { strokeStyle: colour, globalAlpha: opacity }).stroke();
    });
  /** @type {Paint} */
  const dot = (context) =>
    Object.assign(context, { fillStyle: colour, globalAlpha: opacity }).fillRect(-1, -1, 2, 2);
  const ruleAll = () => {
    const { width, height } = sizeOf(view, 0);
    const { image, pixels } = blankImage(layer, view, width, height);
    const [word] = (view.cache.get(layer).sprites[0] ??= sprite(dot, 0, 0, width)).words;
    const [scale, left, top] = [devicePixelRatio, view.x.start, view.y.start];
    for (let i = 0; i < starts.length; i++) {
      if (ends[i] < 0) continue;
      const x = (xs[starts[i]] - left) * scale;
      const y = (ys[starts[i]] - top) * scale;
      const across = (xs[ends[i]] - left) * scale - x;
      const down = (ys[ends[i]] - top) * scale - y;
      // Zoomed in, a line may be far longer than the picture.
      const from = Math.max(0, shareAtEntry(x, across, width), shareAtEntry(y, down, height));
      const to = Math.min(1, -shareAtEntry(x, -across, width), -shareAtEntry(y, -down, height));
      const step = 1 / Math.max(1, Math.abs(across), Math.abs(down));
      for (let share = from; share <= to; share += step) {
        const column = Math.floor(x + share * across);
        const line = Math.floor(y + share * down);
        if (column >= 0 && column < width && line >= 0 && line < height)
          pixels[line * width + column] = word;
      }
    }
    return image;
  };
  place(cached(layer, view, ruleAll), view, 0);
}

/**
 * The share of a move at which it first lies between 0 and `size`.
 * @param {number} start
 * @param {number} move
 * @param {number} size
 */
function shareAtEntry(start, move, size) {
  return move ? ((move > 0 ? 0 : size) - start) / move : -Infinity;
}

/**
 * @param {Int32Array} pixels
 * @param {number} corner
 * @param {Sprite} sprite
 */
function stamp(pixels, corner, { offsets, words }) {
  for (let k = 0; k < offsets.length; k++) {
    const at = corner + offsets[k];
    const word = words[k];
    // The more opaque pixel wins, which is near enough to blending.
    if (word >>> 24 >= pixels[at] >>> 24) pixels[at] = word;
  }
}

/**
 * @param {Paint} paint
 * @param {number} kind
 * @param {number} border
 * @param {number} stride The width of the image that it is for.
 * @returns {Sprite}
 */
function sprite(paint, kind, border, stride) {
  const side = 2 * border + 1;
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const context = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, side / 2, side / 2);
  paint(context, kind, 0, 0);
  const words = new Int32Array(context.getImageData(0, 0, side, side).data.buffer);
  const inked = [...words.keys()].filter((at) => words[at]);
  return {
    offsets: Int32Array.from(inked, (at) => Math.floor(at / side) * stride + (at % side)),
    words: Int32Array.from(inked, (at) => words[at]),
  };
}

/**
 * The plot area in device pixels.
 * @param {View} view
 * @param {number} border
 */
function sizeOf({ x, y }, border) {
  const [width, height] = [x, y].map(({ length }) => Math.ceil(length * devicePixelRatio));
  return { width: Math.max(1, width) + 2 * border, height: Math.max(1, height) + 2 * border };
}

/**
 * On whole pixels, where drawing is a plain copy.
 * @param {HTMLCanvasElement} image
 * @param {View} view
 * @param {number} border
 */
function place(image, { context, x, y }, border) {
  const [left, top] = [x, y].map(({ start }) => Math.round(start * devicePixelRatio) - border);
  context.save();
  context.scale(1 / devicePixelRatio, 1 / devicePixelRatio);
  context.drawImage(image, left, top);
  context.restore();
}
