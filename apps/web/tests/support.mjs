import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, extname, join } from 'node:path';
import { afterAll, onTestFinished } from 'vitest';
import { ROOT, runTool, scratch } from '../../../tests/parity/support.mjs';

export { ROOT, runTool };
export const WEB = join(ROOT, 'apps/web');
export const CAMPFIRE = join(ROOT, 'fixtures/effects/campfire.json');

// Vitest ends its workers with a signal, so exit handlers do not run.
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

export const hexOf = bytes => createHash('sha256').update(bytes).digest('hex');
export const refOf = bytes => `sha256:${hexOf(bytes)}`;
export const ref = bytes => ({ $ref: refOf(bytes) });

const image = name => readFileSync(join(ROOT, 'fixtures/images', name));
export const PNG = image('palette.png');
export const JPEG = image('baseline.jpg');
export const SVG = Buffer.from('<?xml version="1.0"?>\n<!-- a > b -->\n<svg xmlns="http://www.w3.org/2000/svg" width="3" height="3"/>');
export const WAV = Buffer.from('RIFF\x04\0\0\0WAVE');

// Extension: bytes that tell it.
export const MEDIA = {
  png: PNG, jpg: JPEG, webp: image('lossless.webp'), svg: SVG, wav: WAV,
  ...Object.fromEntries(Object.entries({
    gif: 'GIF89a', avif: '\0\0\0\x1cftypavif', bmp: 'BM\n\0\0\0\0\0\0\0', ico: '\0\0\x01\0',
    ogg: 'OggS\0', flac: 'fLaC', mp3: '\xff\xfb\x90\0', bin: '<html><svg/></html>',
  }).map(([extension, start]) => [extension, Buffer.from(start, 'latin1')])),
};

export const effectWith = (...textures) => ({
  version: 3,
  emitters: [{
    rate: { particlesMin: 1, particlesMax: 1, perSecondMin: 0.1, perSecondMax: 0.1 },
    initializers: textures.map(texture => ({ type: 'BodySprite', properties: { texture } })),
    behaviours: [],
  }],
});
export const texturesOf = effect => effect.emitters[0].initializers.flatMap(item => item.properties.texture ?? []);

export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
export const folderWith = (files = {}) => writeFiles(mkdtempSync(join(scratch, 'web-')), files);

export const filesIn = folder => Object.fromEntries(readdirSync(folder, { recursive: true })
  .filter(name => statSync(join(folder, name)).isFile()).map(name => [name, readFileSync(join(folder, name))]));

// The bundle that nebula-pack makes. `effect` is an object, or JSON text.
export function pack(effect, ...assets) {
  const folder = folderWith({
    'fx.json': typeof effect === 'string' ? effect : JSON.stringify(effect),
    ...Object.fromEntries(assets.map(bytes => [`assets/${hexOf(bytes)}`, bytes])),
  });
  runTool('pack', join(folder, 'fx.json'), '-o', join(folder, 'fx.nebula'));
  return readFileSync(join(folder, 'fx.nebula'));
}

// The cases that libbundle is tested on.
export const bundleCases = () => JSON.parse(
  execFileSync('python3', ['-B', join(ROOT, 'tests/cli/bundles.py')], { maxBuffer: 2 ** 28 }),
  (_, value) => (value?.base64 === undefined ? value : Buffer.from(value.base64, 'base64')));

// A server on loopback, which lasts until `stop` or the end of the test.
export async function serve(handle) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    handle(request, response);
  });
  await new Promise(ready => server.listen(0, '127.0.0.1', ready));
  const stop = () => new Promise(done => server.close(done).closeAllConnections());
  onTestFinished(stop);
  return { url: `http://127.0.0.1:${server.address().port}`, requests, stop };
}

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.mjs': 'text/javascript' };

// Serves `files` below `base`, and forbids the browser to cache them.
export const serveFiles = (files, base = '/') => serve((request, response) => {
  const path = request.url.split('?')[0];
  const name = path.startsWith(base) ? path.slice(base.length) || 'index.html' : '';
  response.writeHead(files[name] ? 200 : 404, {
    'content-type': TYPES[extname(name)] ?? 'application/octet-stream',
    'cache-control': 'no-store',
    'access-control-allow-origin': '*',
  }).end(files[name]);
});
