// Steps an effect in stock three-nebula, with no DOM.
import { readFileSync } from 'node:fs';
import * as THREE from 'three';
import System, { CustomRenderer } from 'three-nebula';

export const FIELDS = [
  'emitter', 'instance', 'spawn', 'x', 'y', 'z', 'vx', 'vy', 'vz', 'rx', 'ry', 'rz',
  'r', 'g', 'b', 'alpha', 'scale', 'radius', 'mass', 'age', 'life', 'frame',
];

// Textures do not affect motion, so they are never decoded here.
class BlankTextureLoader {
  load(_url, onLoad) {
    onLoad(new THREE.Texture());
  }
}

export const readEffect = path => JSON.parse(readFileSync(path, 'utf8').replace(/^\uFEFF/, ''));

export async function loadSeeded(json, seed) {
  const three = { ...THREE, TextureLoader: BlankTextureLoader };
  const system = await System.fromJSONAsync(json.particleSystemState ?? json, three);
  system.setSeed(seed);
  // Loading drew each first emission interval before the seed was set: draw it again.
  for (const emitter of system.emitters) emitter.rate.resetInterval(emitter.rng);
  return system;
}

function trackLiveParticles(system) {
  const live = new Set();
  const renderer = new CustomRenderer();
  renderer.onParticleCreated = particle => live.add(particle);
  renderer.onParticleDead = particle => live.delete(particle);
  system.addRenderer(renderer);
  return live;
}

const toRecord = p => [
  p.emitterId, Number(p.emitterInstanceId), p.spawnIndex,
  ...p.position.toArray(), ...p.velocity.toArray(), ...p.rotation.toArray(),
  p.color.r, p.color.g, p.color.b, p.alpha, p.scale, p.radius, p.mass, p.age, p.life, 0,
];

const byIdentity = (a, b) => (a[0] < b[0] ? -1 : a[0] > b[0] ? 1 : a[1] - b[1] || a[2] - b[2]);

// The lines of a dump: one for each listed step.
export async function simulate(json, { seed = 1, dt = 0.0167, steps }) {
  const system = await loadSeeded(json, seed);
  const live = trackLiveParticles(system);
  const lines = [];
  for (let step = 1; step <= Math.max(...steps); step++) {
    system.update(dt);
    if (steps.includes(step)) lines.push({ step, fields: FIELDS, particles: [...live].map(toRecord).sort(byIdentity) });
  }
  return lines;
}
