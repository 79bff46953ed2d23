// Steps the fountain in three.quarks, and does not draw it.
//   node quarks-fountain.mjs PARTICLES_PER_STEP STEPS
import * as THREE from 'three';
import { createFountain, DT } from './quarks-system.mjs';

const [perStep, steps] = process.argv.slice(2).map(Number);

const system = createFountain(perStep, steps * DT * 2, new THREE.MeshBasicMaterial());
new THREE.Scene().add(system.emitter);
for (let step = 0; step < steps; step++) system.update(DT);

// The comparison means nothing unless it has as many particles as ours: two seconds' worth.
const expected = perStep * 2 / DT;
if (Math.abs(system.particleNum / expected - 1) > 0.05) throw new Error(`${system.particleNum} particles, not ${expected}`);
