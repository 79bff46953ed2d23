import { Player, type Run } from 'nebula-particles/three';
import * as THREE from 'three';
import explosionSource from '../effects/explosion.json?nebula';
import rainSource from '../effects/rain.json?nebula';
import torchSource from '../effects/torch.json?nebula';
import wispSource from '../effects/wisp.json?nebula';
import { createScene, Walker } from './world.js';

// The effects are about fifty units to a metre.
const SCALE = 0.02;
const BLAST_RADIUS = 2.5;
const WISP_COLOURS = ['#40e0ff', '#b070ff', '#60ff90'];

const renderer = new THREE.WebGLRenderer({ antialias: true });
const camera = new THREE.PerspectiveCamera(45, 1, 0.5, 100);
const scene = createScene();
const walker = new Walker();
const player = await Player.create();
scene.add(walker, player);
camera.position.set(0, 9, 14);
camera.lookAt(0, 0.5, 0);

const [torch, explosion, rain, wisp] = await Promise.all([
  player.load(torchSource), player.load(explosionSource), player.load(rainSource), player.load(wispSource),
]);

// Its particles stay in the world, so the flame streams behind the walker.
player.play(torch, { follow: walker.flame, scale: SCALE }).name = 'torch';
player.play(rain, { position: [-1, 15, 0], scale: SCALE }).seek(1);

function fly(run: Run, index: number): Run {
  const angle = run.time * (0.7 + 0.2 * index) + run.seed;
  run.position.set(5 * Math.cos(angle), 1.2 + 0.5 * Math.sin(3 * angle), 4 * Math.sin(angle * (1 + index / 2)));
  return run;
}

const startWisp = (index: number) => fly(player.play(wisp, { scale: SCALE, tint: WISP_COLOURS[index] }), index);
const wisps = WISP_COLOURS.map((_, index) => startWisp(index));
let score = 0;

function blast(position: THREE.Vector3): void {
  // A one-shot frees itself, and so does a run that has been stopped.
  player.play(explosion, { position, scale: SCALE }).name = 'explosion';
  for (const [index, run] of wisps.entries()) {
    if (run.position.distanceTo(position) > BLAST_RADIUS) continue;
    run.burst(40);
    run.stop();
    wisps[index] = startWisp(index);
    document.getElementById('score')!.textContent = String(++score);
  }
}

renderer.domElement.addEventListener('pointerdown', ({ clientX, clientY }) => {
  const caster = new THREE.Raycaster();
  caster.setFromCamera(new THREE.Vector2(2 * clientX / innerWidth - 1, 1 - 2 * clientY / innerHeight), camera);
  const hit = caster.ray.intersectPlane(new THREE.Plane(new THREE.Vector3(0, 1, 0), -1), new THREE.Vector3());
  if (hit) blast(hit);
});

function resize(): void {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}

addEventListener('resize', resize);
resize();
document.body.append(renderer.domElement);

const timer = new THREE.Timer();
renderer.setAnimationLoop(() => {
  const seconds = Math.min(timer.update().getDelta(), 0.1);
  walker.walk(seconds);
  wisps.forEach(fly);
  player.update(seconds);
  renderer.render(scene, camera);
});

// For the browser's console.
Object.assign(globalThis, { game: { player, walker, wisps, camera } });
