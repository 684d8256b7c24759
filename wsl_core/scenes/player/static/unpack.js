// Reads what ../packing.py wrote.

const DIGEST_BYTES = 16;
const ARRAY_TYPES = {
  uint8: Uint8Array,
  int16: Int16Array,
  int32: Int32Array,
  float32: Float32Array,
};

/** An array that may differ from frame to frame. */
export class Track {
  /**
   * @param {Uint8Array | Int16Array | Int32Array | Float32Array} values All slices, end to end.
   * @param {number} size Of one slice.
   * @param {number[] | null} index Each frame's slice, or -1 for none. Null if it never changes.
   */
  constructor(values, size, index) {
    this.values = values;
    this.size = size;
    this.index = index;
  }

  /** @param {number} frame */
  slot(frame) {
    return this.index ? this.index[frame] : 0;
  }

  /** @param {number} frame */
  at(frame) {
    return this.part(this.slot(frame), this.size);
  }

  /** @type {(place: number, size: number) => Track["values"]} */
  part = (place, size) => this.values.subarray(place * size, (place + 1) * size);

  /** @param {Moment} moment */
  isGliding({ frame, from, blend }) {
    return blend < 1 && this.slot(from) >= 0 && this.slot(from) !== this.slot(frame);
  }

  /**
   * The values on their way from one frame to another.
   * @param {Moment} moment
   */
  during(moment) {
    const now = this.at(moment.frame);
    return this.isGliding(moment) ? between(this.at(moment.from), now, moment.blend) : now;
  }
}

/** @typedef {{frame: number, from: number, blend: number}} Moment */

/**
 * @param {ArrayLike<number>} from
 * @param {ArrayLike<number>} to
 * @param {number} share Of the way.
 */
export function between(from, to, share) {
  const values = new Float32Array(to.length);
  for (let i = 0; i < values.length; i++) values[i] = from[i] + share * (to[i] - from[i]);
  return values;
}

/** @param {string} text */
export function fromBase64(text) {
  return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
}

/** @param {Uint8Array} packed */
export function digestOf(packed) {
  return packed.subarray(0, DIGEST_BYTES).join();
}

/**
 * @param {Uint8Array} packed
 * @returns {Promise<import("./types.js").Scene>}
 */
export async function unpack(packed) {
  const buffer = await inflated(packed.slice(DIGEST_BYTES));
  const arraysStart = 4 + new DataView(buffer).getUint32(0, true);
  const header = new TextDecoder().decode(buffer.slice(4, arraysStart));
  // A reviver in JSON.parse would be asked about every number too, which is slow.
  const withTracks = (/** @type {any} */ value) => {
    if (typeof value.offset !== "number" || !value.dtype) {
      for (const key of Array.isArray(value) ? value.keys() : Object.keys(value))
        if (value[key] && typeof value[key] === "object") value[key] = withTracks(value[key]);
      return value;
    }
    const start = arraysStart + value.offset;
    const ArrayType = ARRAY_TYPES[/** @type {keyof typeof ARRAY_TYPES} */ (value.dtype)];
    // A slice is a copy, and so is aligned as a typed array needs.
    const values = new ArrayType(buffer.slice(start, start + value.bytes));
    return new Track(values, value.size, value.index);
  };
  return withTracks(JSON.parse(header));
}

/**
 * A Blob or a Response would wait its turn behind the drawing of the rest of the page.
 * @param {Uint8Array<ArrayBuffer>} deflated
 */
async function inflated(deflated) {
  const { writable, readable } = new DecompressionStream("deflate");
  const [writer, reader] = [writable.getWriter(), readable.getReader()];
  const chunks = [];
  writer.write(deflated);
  writer.close();
  for (let next; !(next = await reader.read()).done; ) chunks.push(next.value);
  const whole = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    whole.set(chunk, at);
    at += chunk.length;
  }
  return whole.buffer;
}
