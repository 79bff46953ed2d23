// The player in apps that Vite serves or builds: a save, React Three Fiber, and the example game.
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readPng } from '../../../tests/parity/support.mjs';
import { newPage } from '../../web/tests/browser.mjs';
import { filesIn, serveFiles, WEB } from '../../web/tests/support.mjs';
import { BROKEN, createApp, page as pageFor, run, startServer, useVite } from './apps.mjs';
import { square } from './player/effects.mjs';

const CONFIG = "import nebula from 'nebula-particles/vite';\nexport default { plugins: [nebula()] };";
const [RED, BLUE, BLACK] = [[255, 0, 0], [0, 0, 255], [0, 0, 0]];
const coloured = (colour, rest) => JSON.stringify(square({ colour, ...rest }));

// From the middle of the page, with y up.
async function colourAt(page, x, y) {
  const { data, width, height } = readPng(await page.screenshot());
  return [...data.subarray(4 * ((height / 2 - y) * width + width / 2 + x)).subarray(0, 3)];
}

async function openDevServer(files, release = 8) {
  const root = createApp({ 'vite.config.mjs': CONFIG, 'index.html': pageFor('./main.js'), ...files });
  const { url } = await startServer(root, useVite(root, release), '--host', '127.0.0.1');
  const page = await newPage();
  await page.goto(url);
  return { root, page };
}

const PLAIN = `
  import * as THREE from 'three';
  import { Player } from 'nebula-particles/three';
  import fire from './fire.json?nebula';
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(innerWidth, innerHeight);
  document.body.append(renderer.domElement);
  const camera = new THREE.OrthographicCamera(-160, 160, 120, -120, -100, 100);
  const player = await Player.create();
  const scene = new THREE.Scene().add(player);
  player.play(await player.load(fire));
  globalThis.loadAgain = async () => void player.play(await player.load(fire), { position: [50, 0, 0] });
  renderer.setAnimationLoop(() => (player.step(), renderer.render(scene, camera)));`;

test.each([5, 8])('under Vite %i a save swaps the effect in the running page', async release => {
  const { root, page } = await openDevServer({ 'main.js': PLAIN, 'fire.json': coloured('#ff0000') }, release);
  await expect.poll(() => colourAt(page, 0, 0)).toEqual(RED);
  await page.evaluate(() => (globalThis.isSamePage = true));

  writeFileSync(join(root, 'fire.json'), BROKEN);
  await page.waitForSelector('vite-error-overlay', { state: 'attached' });
  writeFileSync(join(root, 'fire.json'), coloured('#0000ff'));
  await expect.poll(() => colourAt(page, 0, 0)).toEqual(BLUE);
  // The page still holds the object that it first imported.
  await page.evaluate(() => globalThis.loadAgain());
  await expect.poll(() => colourAt(page, 50, 0)).toEqual(BLUE);
  expect(await page.evaluate(() => globalThis.isSamePage)).toBe(true);
});

const REACT = `
  import { Canvas } from '@react-three/fiber';
  import { Effect, PlayerSettings } from 'nebula-particles/react';
  import { createElement as h, StrictMode, useState } from 'react';
  import { createRoot } from 'react-dom/client';
  import fire from './fire.json?nebula';
  import flash from './flash.json?nebula';
  const events = globalThis.events = [];
  function App() {
    const [props, setProps] = useState({});
    globalThis.setProps = setProps;
    return h(Canvas, { flat: true, frameloop: 'demand', orthographic: true, style: { height: '100vh', background: 'black' } },
      h(PlayerSettings, { maxParticles: 77 },
        h('group', { position: [60, 0, 0] }, props && h(Effect, { src: fire, ref: run => void (globalThis.run = run), 'position-y': 40, ...props })),
        h(Effect, { src: flash, onEnd: () => events.push('ended') }),
        h(Effect, { src: 'data:,nonsense', onError: error => events.push(error.code) })));
  }
  createRoot(document.body.appendChild(document.createElement('div'))).render(h(StrictMode, null, h(App)));`;

test('<Effect> plays where it stands, follows its props and a save, and goes when it unmounts', async () => {
  const { root, page } = await openDevServer({ 'main.js': REACT, 'fire.json': coloured('#ffffff'), 'flash.json': coloured('#ffffff', { life: 0.1 }) });
  await expect.poll(() => colourAt(page, 60, 40)).toEqual([255, 255, 255]);
  await expect.poll(() => page.evaluate(() => globalThis.events.toSorted())).toEqual(['ended', 'not-an-effect']);
  expect(await page.evaluate(() => [globalThis.run.particles, globalThis.run.parent.parent.parent.children.at(-1).maxParticles])).toEqual([1, 77]);

  await page.evaluate(() => globalThis.setProps({ layers: 5, rate: -0.01 }));
  await expect.poll(() => colourAt(page, 60, 40)).toEqual(BLACK);
  await page.evaluate(() => globalThis.setProps({ layers: 0, tint: '#ff00ff' }));
  await expect.poll(() => colourAt(page, 60, 40)).toEqual([255, 0, 255]);
  writeFileSync(join(root, 'fire.json'), coloured('#ffff00'));
  await expect.poll(() => colourAt(page, 60, 40)).toEqual(RED);
  await page.evaluate(() => globalThis.setProps(null));
  await expect.poll(() => colourAt(page, 60, 40)).toEqual(BLACK);
});

test('in the example game the torch follows, it rains, and a click is a blast that is heard', async () => {
  const root = createApp({});
  cpSync(join(WEB, 'example/game'), root, { recursive: true, filter: path => !/node_modules|dist$/.test(path) });
  await run(root, useVite(root, 8), 'build');
  const { url } = await serveFiles(filesIn(join(root, 'dist')));
  const page = await newPage();
  await page.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...args) {
      globalThis.heard = this.buffer.duration;
      start.apply(this, args);
    };
  });
  await page.goto(url);
  await page.waitForFunction(() => globalThis.game?.player.particles > 800);

  // The mean x of the flame's brightest pixels.
  const flameAt = async () => {
    const { data, width } = readPng(await page.screenshot());
    const columns = [...data.keys()].filter(i => i % 4 === 0 && data[i] > 250 && data[i + 2] < data[i] - 60).map(i => i / 4 % width);
    return columns.reduce((sum, x) => sum + x, 0) / columns.length;
  };
  await expect.poll(flameAt).toBeLessThan(180);
  await page.keyboard.down('ArrowRight');
  await expect.poll(flameAt).toBeGreaterThan(220);
  await page.keyboard.up('ArrowRight');

  const explosions = () => page.evaluate(() => globalThis.game.player.runs.filter(({ name }) => name === 'explosion').length);
  await page.evaluate(() => {
    const { wisps, camera } = globalThis.game;
    const { x, y } = wisps[0].position.clone().project(camera);
    document.querySelector('canvas').dispatchEvent(new PointerEvent('pointerdown', { clientX: (x + 1) * innerWidth / 2, clientY: (1 - y) * innerHeight / 2 }));
  });
  expect(Number(await page.locator('#score').textContent())).toBeGreaterThan(0);
  await page.mouse.click(100, 150);
  expect(await explosions()).toBeGreaterThan(0);
  await expect.poll(() => page.evaluate(() => globalThis.heard)).toBeCloseTo(1, 2);
  await expect.poll(explosions).toBe(0);
});
