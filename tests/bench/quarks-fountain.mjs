// The fountain of effects/fountain-10k.json in three.quarks, a second peer. It is stepped and not drawn.
//   node quarks-fountain.mjs PARTICLES_PER_STEP STEPS
import * as THREE from 'three';
import * as quarks from 'three.quarks';

const DT = 0.0167;
const [perStep, steps] = process.argv.slice(2).map(Number);

const system = new quarks.ParticleSystem({
  duration: steps * DT * 2,
  worldSpace: true,
  material: new THREE.MeshBasicMaterial(),
  shape: new quarks.ConeEmitter({ radius: 5, angle: 25 * Math.PI / 180 }),
  emissionOverTime: new quarks.ConstantValue(perStep / DT),
  startLife: new quarks.IntervalValue(1.5, 2.5),
  startSpeed: new quarks.ConstantValue(160),
  startSize: new quarks.IntervalValue(2, 5),
  behaviors: [
    new quarks.ColorOverLife(new quarks.Gradient(
      [[new quarks.Vector3(1, 0.75, 0.38), 0], [new quarks.Vector3(0.13, 0.25, 1), 1]], [[1, 0], [0, 1]])),
    new quarks.SizeOverLife(new quarks.PiecewiseBezier([[new quarks.Bezier(1, 0.8, 0.6, 0.4), 0]])),
    new quarks.ApplyForce(new quarks.Vector3(0, -1, 0), new quarks.ConstantValue(100)),
  ],
});
new THREE.Scene().add(system.emitter);
for (let step = 0; step < steps; step++) system.update(DT);

// The comparison means nothing unless it has as many particles as ours: two seconds' worth.
const expected = perStep * 2 / DT;
if (Math.abs(system.particleNum / expected - 1) > 0.05) throw new Error(`${system.particleNum} particles, not ${expected}`);
