// Unpacks the engine. LZMA is a quarter smaller than gzip on WebAssembly, and the libraries for it would give a good
// part of that back in their own size and time. It trusts its input, which the build has packed.

const ONE = 1 << 11;
/** States from here on follow a match; those below follow a literal byte. */
const AFTER_MATCH = 7;

/** Adaptive chances that a bit is 0, out of `ONE`. */
type Chances = Uint16Array;
const chances = (count: number): Chances => new Uint16Array(count).fill(ONE / 2);

class RangeDecoder {
  readonly #input: Uint8Array;
  #next = 18;
  // Unsigned, but kept as 32-bit signed integers, which JavaScript engines do not box.
  #range = -1;
  #code: number;

  constructor(input: Uint8Array) {
    this.#input = input;
    this.#code = new DataView(input.buffer, input.byteOffset).getInt32(14);
  }

  bit(model: Chances, index: number): number {
    const chance = model[index];
    const bound = Math.imul(this.#range >>> 11, chance);
    const bit = this.#code >>> 0 < bound >>> 0 ? 0 : 1;
    model[index] = bit ? chance - (chance >> 5) : chance + ((ONE - chance) >> 5);
    this.#narrow(bit ? bound : 0, bit ? (this.#range - bound) | 0 : bound);
    return bit;
  }

  /** A number of `bits` bits, the highest first, each predicted from those before it. */
  tree(model: Chances, start: number, bits: number): number {
    let node = 1;
    while (node < 1 << bits) node = 2 * node + this.bit(model, start + node);
    return node - (1 << bits);
  }

  /** The same, with the lowest bit first. */
  reversedTree(model: Chances, start: number, bits: number): number {
    const reversed = this.tree(model, start, bits);
    let value = 0;
    for (let place = 0; place < bits; place++) value = 2 * value + ((reversed >> place) & 1);
    return value;
  }

  evenBits(bits: number): number {
    let value = 0;
    for (let place = 0; place < bits; place++) {
      const half = this.#range >>> 1;
      const bit = this.#code >>> 0 < half ? 0 : 1;
      this.#narrow(bit * half, half);
      value = 2 * value + bit;
    }
    return value;
  }

  /** A match's length: a choice of short, middle or long, and then a tree of that kind. */
  length(model: Chances, phase: number): number {
    if (!this.bit(model, 0)) return 2 + this.tree(model, 2 + 8 * phase, 3);
    return this.bit(model, 1) ? 18 + this.tree(model, 258, 8) : 10 + this.tree(model, 130 + 8 * phase, 3);
  }

  #narrow(start: number, range: number): void {
    const refill = range >>> 24 === 0;
    this.#code = refill ? ((this.#code - start) << 8) | this.#input[this.#next++] : (this.#code - start) | 0;
    this.#range = refill ? range << 8 : range;
  }
}

/** The contents of a `.lzma` file that states its size and has the usual parameters (lc = 3, lp = 0, pb = 2). */
export function unpack(input: Uint8Array): Uint8Array<ArrayBuffer> {
  const output = new Uint8Array(new DataView(input.buffer, input.byteOffset).getUint32(5, true));
  const decoder = new RangeDecoder(input);
  const [isMatch, isLong, isRepeat, isOlder, slots, nearBits, lowBits] = Array.from({ length: 7 }, () => chances(256));
  const [literals, lengths, repeatLengths] = [chances(8 * 768), chances(514), chances(514)];
  /** The last four distances, each less 1. */
  const recent = [0, 0, 0, 0];
  let [end, state] = [0, 0];

  const literal = (): number => {
    const start = 768 * (end > 0 ? output[end - 1] >> 5 : 0);
    // After a match, the byte that would have continued it guides the bits until one differs.
    let guide = state >= AFTER_MATCH ? output[end - recent[0] - 1] : -1;
    let node = 1;
    for (let place = 7; place >= 0; place--) {
      const expected = guide < 0 ? -1 : (guide >> place) & 1;
      const bit = decoder.bit(literals, start + 256 * (1 + expected) + node);
      if (bit !== expected) guide = -1;
      node = 2 * node + bit;
    }
    return node;
  };

  const distance = (length: number): number => {
    const slot = decoder.tree(slots, 64 * Math.min(length - 2, 3), 6);
    if (slot < 4) return slot;
    const bits = (slot >> 1) - 1;
    const base = (2 | (slot & 1)) << bits;
    if (slot < 14) return base + decoder.reversedTree(nearBits, base - slot, bits);
    return base + 16 * decoder.evenBits(bits - 4) + decoder.reversedTree(lowBits, 0, 4);
  };

  while (end < output.length) {
    const phase = end & 3;
    if (!decoder.bit(isMatch, 4 * state + phase)) {
      output[end] = literal();
      end++;
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
      continue;
    }
    let length: number;
    let age = 0;
    let chosen: number;
    if (decoder.bit(isRepeat, state)) {
      while (age < 3 && decoder.bit(isOlder, 4 * state + age)) age++;
      const long = age > 0 || decoder.bit(isLong, 4 * state + phase);
      length = long ? decoder.length(repeatLengths, phase) : 1;
      chosen = recent[age];
      state = state >= AFTER_MATCH ? 11 : long ? 8 : 9;
    } else {
      length = decoder.length(lengths, phase);
      chosen = distance(length);
      age = 3;
      state = state >= AFTER_MATCH ? 10 : 7;
    }
    for (; age > 0; age--) recent[age] = recent[age - 1];
    recent[0] = chosen;
    for (const stop = end + length; end < stop; end++) output[end] = output[end - chosen - 1];
  }
  return output;
}
