// The fountain of effects/fountain-10k.json in three.quarks, a second peer.
import * as quarks from 'three.quarks';

export const DT = 0.0167;

export const createFountain = (perStep, seconds, material) => new quarks.ParticleSystem({
  duration: seconds,
  worldSpace: true,
  material,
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
