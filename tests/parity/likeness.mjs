import assert from 'node:assert/strict';

// The PSNR of two decoded PNGs, over the frame and over the pixels that either lit.
export function measure(expected, actual, background) {
  assert.deepEqual([actual.width, actual.height], [expected.width, expected.height]);
  const plain = Buffer.from(background.slice(1), 'hex');
  let [squares, lit] = [0, 0];
  for (let i = 0; i < expected.data.length; i += 4) {
    lit += [0, 1, 2].some(part => expected.data[i + part] !== plain[part] || actual.data[i + part] !== plain[part]);
    for (const part of [0, 1, 2]) squares += (expected.data[i + part] - actual.data[i + part]) ** 2;
  }
  const decibels = pixels => 10 * Math.log10(255 ** 2 * 3 * Math.max(pixels, 1) / squares);
  return { frame: decibels(expected.data.length / 4), overLit: decibels(lit), lit };
}

export const isAlike = ({ frame, overLit }) => frame >= 50 && overLit >= 45;
