// SHA-256 (FIPS 180-4) for pages with no crypto.subtle, which browsers give to secure origins only.
// A library would take the whole size limit of this package.

const rotate = (word: number, bits: number): number => (word >>> bits) | (word << (32 - bits));
const fraction = (root: number): number => (root * 2 ** 32) | 0;
type State = [number, number, number, number, number, number, number, number];

export function sha256(bytes: Uint8Array): ArrayBuffer {
  const primes: number[] = [];
  for (let n = 2; n < 312; n++) if (primes.every(prime => n % prime)) primes.push(n);
  const constants = primes.map(prime => fraction(Math.cbrt(prime)));
  let state = primes.slice(0, 8).map(prime => fraction(Math.sqrt(prime))) as State;

  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  const view = new DataView(padded.buffer);
  padded.set(bytes);
  padded[bytes.length] = 128;
  view.setBigUint64(padded.length - 8, BigInt(bytes.length * 8));

  const words = new Int32Array(64);
  const mix = (word: number, x: number, y: number, z: number): number => rotate(word, x) ^ rotate(word, y) ^ (word >>> z);
  for (let block = 0; block < padded.length; block += 64) {
    let [a, b, c, d, e, f, g, h] = state;
    for (let i = 0; i < 64; i++) {
      words[i] = i < 16
        ? view.getInt32(block + i * 4)
        : words[i - 16]! + mix(words[i - 15]!, 7, 18, 3) + words[i - 7]! + mix(words[i - 2]!, 17, 19, 10);
      const sum = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) + constants[i]! + words[i]!;
      h = g;
      g = f;
      f = e;
      e = (d + sum) | 0;
      d = c;
      c = b;
      b = a;
      a = (sum + (rotate(b, 2) ^ rotate(b, 13) ^ rotate(b, 22)) + ((b & c) ^ (b & d) ^ (c & d))) | 0;
    }
    state = [a, b, c, d, e, f, g, h].map((word, i) => (word + state[i]!) | 0) as State;
  }
  state.forEach((word, i) => view.setInt32(i * 4, word));
  return padded.buffer.slice(0, 32);
}
