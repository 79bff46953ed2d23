// Runs in the page. Times steps, and frames: a step and a filled buffer. Nothing is uploaded or drawn.
import * as THREE from 'three';
import { gpuRenderer, player, quarks } from './page-peers.mjs';

const WARMING_STEPS = 240;
const ROUNDS = 9;
// The clock ticks in tenths of a millisecond.
const ROUND_MS = 50;

function meanTime(action) {
  const start = performance.now();
  let calls = 0;
  for (; performance.now() - start < ROUND_MS; calls++) action();
  return (performance.now() - start) / calls;
}

async function startPeer(start, effect) {
  const { step, fill, count } = await start(new THREE.Scene(), effect, [new THREE.Vector3()]);
  const frame = () => {
    step();
    fill?.();
  };
  for (let i = 0; i < WARMING_STEPS; i++) {
    frame();
    // GPURenderer builds its atlas between tasks.
    await new Promise(done => setTimeout(done));
  }
  return { actions: fill ? { step, frame } : { frame }, count, rounds: [] };
}

const median = values => values.sort((a, b) => a - b)[Math.floor(values.length / 2)];
const mapValues = (object, change) => Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

// The peers play the fountain, since they have no other kind of emitter.
export async function measure(effects) {
  const peers = {
    'three-nebula': await startPeer(gpuRenderer, effects.fountain),
    'three.quarks': await startPeer(quarks, effects.fountain),
  };
  for (const [name, effect] of Object.entries(effects)) peers[name] = await startPeer(player, effect);
  for (let round = 0; round < ROUNDS; round++) {
    for (const { actions, rounds } of Object.values(peers)) rounds.push(mapValues(actions, meanTime));
  }
  return mapValues(peers, ({ actions, rounds, count }) =>
    ({ particles: count(), ...mapValues(actions, (_, name) => median(rounds.map(round => round[name]))) }));
}
