// Runs in the page: the player, and those that it is compared with.
import * as THREE from 'three';
import System, { GPURenderer, SpriteRenderer } from 'three-nebula';
import { BatchedRenderer } from 'three.quarks';
import { Player } from 'player';
import { createFountain, DT } from './quarks-system.mjs';

export const renderer = new THREE.WebGLRenderer();
export const camera = new THREE.PerspectiveCamera(50, 1, 1, 10000);
renderer.setSize(64, 64);
camera.position.set(0, 100, 900);

// Each peer takes a scene, an effect and places for it, and gives its step and its count of particles.
export async function player(scene, effect, places) {
  const ours = await Player.create();
  const loaded = await ours.load(effect);
  for (const position of places) ours.play(loaded, { position });
  scene.add(ours);
  // The others fill their buffers as they step. Ours does when three.js tells its LOD of the camera.
  const painter = ours.children.find(child => child.isLOD);
  return { step: () => ours.update(DT), fill: () => painter.update(camera), count: () => ours.particles };
}

const stock = makeRenderer => async (scene, effect, places) => {
  const systems = [];
  for (const position of places) {
    const system = (await System.fromJSONAsync(structuredClone(effect), THREE)).addRenderer(makeRenderer(scene));
    for (const emitter of system.emitters) emitter.setPosition(position);
    systems.push(system);
  }
  return {
    step: () => systems.forEach(system => system.update(DT)),
    count: () => systems.reduce((sum, system) => sum + system.getCount(), 0),
  };
};

export const spriteRenderer = stock(scene => new SpriteRenderer(scene, THREE));
// It draws a quarter of its maxParticles.
export const gpuRenderer = stock(scene => new GPURenderer(scene, THREE, { maxParticles: 44_000 }));

export async function quarks(scene, { emitters: [{ rate, initializers }] }) {
  const map = await new THREE.TextureLoader().loadAsync(initializers.find(({ type }) => type === 'BodySprite').properties.texture);
  const system = createFountain(rate.particlesMin, 1000, new THREE.MeshBasicMaterial({ map, transparent: true, blending: THREE.AdditiveBlending }));
  const batches = new BatchedRenderer();
  scene.add(batches, system.emitter);
  batches.addSystem(system);
  return { step: () => batches.update(DT), count: () => system.particleNum };
}
