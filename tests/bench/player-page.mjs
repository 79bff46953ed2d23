// Runs in the page. A frame is one step and one call of render(). The GPU is waited for between frames, off the clock.
import * as THREE from 'three';
import { camera, gpuRenderer, player, quarks, renderer, spriteRenderer } from './page-peers.mjs';

const WARMING_STEPS = 240;
const ROUNDS = 6;
const FRAMES_A_ROUND = 10;

function timeFrame({ scene, step }) {
  const start = performance.now();
  step();
  renderer.render(scene, camera);
  const elapsed = performance.now() - start;
  const gl = renderer.getContext();
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  return elapsed;
}

async function startPeer(start, effect, places) {
  const scene = new THREE.Scene();
  const peer = { scene, ...await start(scene, effect, places), means: [] };
  for (let step = 0; step < WARMING_STEPS; step++) {
    peer.step();
    if (step % 12 === 0) timeFrame(peer);
    // GPURenderer builds its atlas between tasks.
    await new Promise(done => setTimeout(done));
  }
  return peer;
}

// In turns, so that a slow moment falls on all. The clock ticks in tenths of a millisecond, so a round gives its mean.
async function compare(starters, effect, places) {
  const peers = {};
  for (const [name, start] of Object.entries(starters)) peers[name] = await startPeer(start, effect, places);
  for (let round = 0; round < ROUNDS; round++) {
    for (const peer of Object.values(peers)) {
      peer.means.push(Array.from({ length: FRAMES_A_ROUND }, () => timeFrame(peer)).reduce((sum, ms) => sum + ms) / FRAMES_A_ROUND);
      peer.calls = renderer.info.render.calls;
    }
  }
  return Object.fromEntries(Object.entries(peers).map(([name, { means, calls, count }]) =>
    [name, { ms: means.sort((a, b) => a - b)[ROUNDS / 2], calls, particles: count() }]));
}

function edited(effect, edit) {
  const copy = structuredClone(effect);
  edit(copy.emitters[0]);
  return copy;
}

export async function measure({ fountain }) {
  const painted = edited(fountain, ({ initializers }) => {
    initializers.find(({ type }) => type === 'BodySprite').properties.materialProperties = { blending: 'NormalBlending' };
  });
  const small = edited(fountain, ({ rate }) => Object.assign(rate, { particlesMin: 1, particlesMax: 1, perSecondMin: 0.06, perSecondMax: 0.06 }));
  const origin = [new THREE.Vector3()];
  const grid = Array.from({ length: 200 }, (_, i) => new THREE.Vector3(i % 20 * 30 - 300, 0, Math.floor(i / 20) * -30));
  const two = { 'The player': player, SpriteRenderer: spriteRenderer };
  return {
    'One fountain': await compare({ ...two, GPURenderer: gpuRenderer, 'three.quarks': quarks }, fountain, origin),
    'The same, painted and so sorted': await compare(two, painted, origin),
    '200 small fountains': await compare(two, small, grid),
  };
}
