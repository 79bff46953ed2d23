// Writes the browser's pictures of an effect: DIR/frame-00030.png is the picture after 30 steps.
//   node render.mjs EFFECT.json --seed 1 --frames 30,60,120 --size 512x512 \
//     --camera=0,0,100 --look-at=0,0,0 --fov 50 --background '#000000' --look sprite --out DIR
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { frameName, launchChromium, loadScene, renderScene } from './browser-renderer.mjs';

const DEFAULTS = {
  seed: '1', frames: '60', size: '512x512', camera: '0,0,100', 'look-at': '0,0,0',
  fov: '50', background: '#000000', look: 'sprite', out: '.',
};

function readOptions() {
  const options = Object.fromEntries(
    Object.entries(DEFAULTS).map(([name, value]) => [name, { type: 'string', default: value }]));
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  if (positionals.length !== 1) throw new Error('expected one EFFECT.json');
  const numbers = (name, count, valid = Number.isFinite) => {
    const list = values[name].split(/[,x]/).map(parseFloat);
    if (!list.every(valid) || (count && list.length !== count)) {
      throw new Error(`bad --${name}: ${values[name]}`);
    }
    return list;
  };
  if (!/^#[0-9a-f]{6}$/i.test(values.background)) throw new Error('--background must be #rrggbb');
  if (!['sprite', 'gpu'].includes(values.look)) throw new Error('--look must be sprite or gpu');
  return {
    file: positionals[0], out: values.out, look: values.look, background: values.background,
    seed: numbers('seed', 1)[0], fov: numbers('fov', 1)[0],
    eye: numbers('camera', 3), lookAt: numbers('look-at', 3),
    size: numbers('size', 2, n => Number.isInteger(n) && n > 0),
    frames: [...new Set(numbers('frames', 0, n => Number.isInteger(n) && n >= 0))].sort((a, b) => a - b),
  };
}

const options = readOptions();
fs.mkdirSync(options.out, { recursive: true });
const browser = await launchChromium();
try {
  await renderScene(browser, loadScene(options.file, options),
    (frame, png) => fs.writeFileSync(path.join(options.out, frameName(frame)), png));
} finally {
  await browser.close();
}
