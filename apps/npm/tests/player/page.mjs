// Opens the installed player in Chromium, from a plain module script, under a policy that forbids eval.
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { expect } from 'vitest';
import { frameName } from '../../../../tests/parity/browser-renderer.mjs';
import { measure } from '../../../../tests/parity/likeness.mjs';
import { readPng } from '../../../../tests/parity/support.mjs';
import { newPage } from '../../../web/tests/browser.mjs';
import { folderWith, runTool, serve } from '../../../web/tests/support.mjs';
import { installed } from '../apps.mjs';

const POLICY = "default-src 'self'; script-src 'self' 'nonce-map' 'wasm-unsafe-eval'; img-src 'self' blob: data:";
const IMPORTS = { three: '/three/three.module.js', 'three-nebula': '/stock/three-nebula.mjs' };
const PAGE = `<!doctype html><link rel="icon" href="data:,">
<script type="importmap" nonce="map">${JSON.stringify({ imports: IMPORTS })}</script>
<script type="module" src="/tests/stage.mjs"></script>`;

// `three` is the name under which a release is installed. `urlOf` serves a file, and those beside it.
export async function openPlayer(three = 'three') {
  const folders = new Map(Object.entries({
    three: installed(`${three}/build`), stock: installed('three-nebula/dist'), nebula: installed('nebula-particles/dist'), tests: import.meta.dirname,
  }));
  const server = await serve((request, response) => {
    if (request.url === '/') return response.writeHead(200, { 'content-type': 'text/html', 'content-security-policy': POLICY }).end(PAGE);
    const [, folder, ...rest] = decodeURIComponent(request.url).split('/');
    const file = folders.has(folder) && join(folders.get(folder), ...rest);
    if (!file || !existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { 'content-type': /js$/.test(extname(file)) ? 'text/javascript' : 'application/octet-stream' }).end(readFileSync(file));
  });
  const page = await newPage();
  const complaints = [];
  page.on('console', message => /THREE\.WebGL(Program|State)|GL_INVALID/.test(message.text()) && complaints.push(message.text()));
  await page.goto(server.url);
  const urlOf = file => {
    folders.set(`f${folders.size}`, dirname(file));
    return `/f${folders.size - 1}/${basename(file)}`;
  };
  return { page, urlOf, complaints, requests: server.requests };
}

export const decoded = picture => ({ ...picture, data: Buffer.from(picture.data, 'base64') });

export const litIn = picture => {
  const { data } = decoded(picture);
  return data.filter((level, i) => i % 4 === 0 && level + data[i + 1] + data[i + 2] > 0).length;
};

export function expectSame(actual, expected, background = '#000000') {
  const { overLit, lit } = measure(decoded(expected), decoded(actual), background);
  expect(lit).toBeGreaterThan(50);
  expect(overLit).toBeGreaterThanOrEqual(45);
}

// The page's view for the flags that nebula-step reports. It sees a 2D effect with y down, and the player with y up.
export function viewOf(flags, isFlat) {
  const { camera, 'look-at': lookAt, ...lens } = Object.fromEntries([...flags.matchAll(/--([a-z-]+)[= ](\S+)/g)].map(match => match.slice(1)));
  const point = text => text?.split(',').map((axis, i) => (i === 1 && isFlat ? -axis : Number(axis)));
  return { eye: point(camera), lookAt: point(lookAt), ...Object.fromEntries(Object.entries(lens).map(([name, value]) => [name, Number(value)])) };
}

// How the player's picture compares with nebula-step's at each step. With no `flags` the camera is automatic.
export async function likenesses({ page, urlOf }, file, { steps, background = '#000000', flags = ['--camera', 'auto'], load = {}, served = file }) {
  const [folder, size, seed] = [folderWith(), [256, 192], 3];
  const [report] = JSON.parse(runTool('step', file, '--png', folder, '--at', steps.join(), '--seed', seed, '--size', size.join('x'),
    '--background', background, '--json', ...flags)).files;
  const { camera } = report.flipbook ?? report.snapshots;
  const view = { size, background, ...viewOf(camera, camera.includes('--ortho')) };

  const pictures = await page.evaluate(async ({ view, url, load, seed, steps }) => {
    await setUp(view);
    player.play(await player.load(url, load), { seed });
    return steps.map((step, i) => {
      player.step(step - (steps[i - 1] ?? 0));
      return capture();
    });
  }, { view, url: urlOf(served), load, seed, steps });
  return steps.map((step, i) => ({ step, ...measure(readPng(readFileSync(join(folder, frameName(step)))), decoded(pictures[i]), background) }));
}
