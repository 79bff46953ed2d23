// Seeded effects that mix everything three-nebula can read, short of what makes it throw or freeze.
import { ease } from 'three-nebula';

// xorshift32: any generator will do, as long as it is not the one under test.
function chance(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) | 1;
  const unit = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
  const between = (from, to) => Number((from + unit() * (to - from)).toFixed(3));
  const whole = (from, to) => from + Math.floor(unit() * (to - from + 1));
  const pick = (...options) => options[whole(0, options.length - 1)];
  const maybe = (odds, value) => (unit() < odds ? value : undefined);
  const several = (from, to, make) => Array.from({ length: whole(from, to) }, make);
  return { between, whole, pick, maybe, several };
}

export function generateEffect(seed) {
  const { between, whole, pick, maybe, several } = chance(seed);
  const sparse = value => pick(value, value, value, value, value, value, value, undefined, null, 0);
  const vector = size => ({ x: between(-size, size), y: between(-size, size), z: between(-size, size) });
  const sparseVector = size => Object.fromEntries(Object.entries(vector(size)).map(([key, value]) => [key, sparse(value)]));
  const numbers = (from, to) => maybe(0.2, several(1, 3, () => between(from, to))) ?? between(from, to);
  const colour = () => pick('#FF8800', '#20c0ff80', '#f00', 'red', '10, 300,20', 0x336699, 0, 'random',
    { r: 0.25, g: 0.5, b: 2 }, ['#102030', 0xffffff, '1,2,3,.5']);

  const zones = {
    BoxZone: () => pick({}, { size: 60 }, { width: 80, height: 50, depth: 60 },
      { ...vector(9), width: 70, height: 60, depth: 90, isEnabled: true }),
    LineZone: () => ({ ...vector(20), x2: 5, y2: between(0, 40), z2: null }),
    MeshZone: () => ({
      bounds: pick({ type: 'Geometry', vertices: several(1, 5, () => vector(9)) }, { geometry: { vertices: [vector(9)] } }),
      scale: maybe(0.5, 2.5),
    }),
    PointZone: () => pick({}, vector(9)),
    SphereZone: () => pick({ radius: between(20, 60) }, { ...vector(9), radius: between(20, 60) },
      { radius: 3, 2: 40, x: 1, y: 35 }),
    RingZone: () => ({ ...vector(9), innerRadius: maybe(0.8, 10), outerRadius: maybe(0.8, 25) }),
    DiscZone: () => ({ ...vector(9), radius: maybe(0.8, 25) }),
    ConeZone: () => ({ ...vector(9), radius: 40, height: pick(60, 0, undefined) }),
    CylinderZone: () => ({ ...vector(9), radius: 30, height: maybe(0.8, 70) }),
  };
  const zone = () => {
    const zoneType = pick(...Object.keys(zones), 'BoxZone', 'SphereZone', 'CylinderZone');
    return [zoneType, zones[zoneType]()];
  };

  const initializers = {
    Position: () => (([zoneType, values]) => ({ zoneType, ...values }))(zone()),
    Rotation: () => ({ ...vector(3), y: maybe(0.5, 1), useEmitterRotation: false }),
    Life: () => ({ min: numbers(0.2, 0.9), max: maybe(0.8, between(0.05, 0.8)), center: maybe(0.2, true) }),
    Radius: () => ({ width: sparse(numbers(1, 9)), height: sparse(between(1, 9)), center: maybe(0.2, true) }),
    Mass: () => ({ min: maybe(0.9, numbers(0.5, 3)), max: maybe(0.8, between(0.5, 3)) }),
    Body: () => pick({ body: ['a', 'b'], width: 2 }, { texture: 'dot.png' }),
    BodySprite: () => ({ texture: maybe(0.8, 'dot.png') }),
    Texture: () => ({ texture: maybe(0.8, 'dot.png') }),
    PolarVelocity: () => ({
      polarRadius: sparse(between(1, 80)), polarTheta: sparse(between(-3, 3)), polarPhi: sparse(between(-3, 3)),
      velocityTheta: between(0, 200),
    }),
    RadialVelocity: () => ({ radius: sparse(numbers(10, 120)), ...sparseVector(1), theta: pick(0, 20, 180, 900) }),
    VectorVelocity: () => ({ ...sparseVector(90), theta: between(0, 90) }),
  };

  const pull = () => ({ ...sparseVector(40), force: sparse(between(0.1, 3)), radius: sparse(between(20, 200)) });
  const behaviours = {
    Alpha: () => ({ alphaA: sparse(numbers(0, 1)), alphaB: sparse(numbers(0, 1)) }),
    Attraction: () => ({ ...pull(), force: between(0.1, 3) }),
    Color: () => ({ colorA: maybe(0.9, colour()), colorB: maybe(0.8, colour()) }),
    CrossZone: () => (([zoneType, zoneParams]) => ({
      zoneType, zoneParams, crossType: pick('dead', 'bound', 'bound', 'cross', undefined),
    }))(zone()),
    Force: () => ({ fx: sparse(between(-2, 2)), fy: sparse(between(-2, 2)), fz: sparse(between(-2, 2)) }),
    Gravity: () => ({ gravity: between(-1, 4) }),
    RandomDrift: () => ({ ...pick(sparseVector(9), vector(9), { driftX: 5 }), delay: sparse(numbers(0, 0.4)) }),
    Repulsion: pull,
    Rotate: () => pick(vector(9), { x: 0, y: 0, z: 4 }, {}, { x: 'same' }, { x: 'random' }, { x: 5 },
      { x: 'random', y: 'random' }, { x: 1, y: 'random' }, { x: null, y: 2, z: null }, { x: 1, y: 2, z: 'random' }),
    Scale: () => ({ scaleA: sparse(numbers(0.1, 2)), scaleB: sparse(numbers(0, 2)) }),
    Spring: () => ({ ...sparseVector(20), spring: sparse(between(0.01, 0.5)), friction: 0.5 }),
    Vortex: () => ({
      ...sparseVector(9), axisX: sparse(0.3), axisY: sparse(1), axisZ: sparse(0.2), swirl: sparse(between(5, 60)),
      pull: sparse(between(-9, 9)), falloff: pick(1, 2, 0.5, 0.7, 1.3, undefined),
    }),
    CurlNoise: () => ({ scale: sparse(between(0.005, 0.04)), strength: sparse(between(9, 150)), seed: sparse(whole(-9, 9)) }),
  };

  const initializer = (type = pick(...Object.keys(initializers))) => ({
    type, properties: { ...initializers[type](), isEnabled: type === 'Position' ? undefined : pick(false, ...Array(7).fill(true)) },
  });
  const behaviour = (type = pick(...Object.keys(behaviours)), properties = behaviours[type]()) => ({
    type,
    properties: {
      ...properties, life: maybe(0.3, pick(0, null, between(0.1, 3), between(3, 60))),
      easing: maybe(0.8, pick(...Object.keys(ease), 'misspelt')), isEnabled: maybe(0.15, false),
    },
  });

  // On a child, a spin or a colour throws, and a zone that kills can freeze the effect.
  const emitterBehaviour = isChild => pick(
    () => behaviour(pick('Force', 'Gravity', 'Attraction', 'Repulsion', 'Spring', 'RandomDrift', 'Vortex', 'CurlNoise')),
    () => behaviour(pick('Alpha', 'Force')),
    () => behaviour('Scale', { scaleA: 2, scaleB: 0.5 }),
    () => behaviour('Rotate', isChild ? {} : pick({}, vector(3), { x: 1, y: 2 })),
    () => behaviour('CrossZone', { zoneType: 'BoxZone', zoneParams: { size: 50 }, crossType: isChild ? 'bound' : pick('dead', 'cross') }),
  )();

  function emitter(depth) {
    const trigger = depth > 0 ? pick('spawn', 'death', undefined) : undefined;
    const mode = () => pick('always', 'onCreate', 'none', undefined);
    const endings = depth === 0 ? [{}, {}, { totalEmitTimes: 1 }, { totalEmitTimes: 0.8, life: null }, { life: 0.9 }]
      : trigger === 'death' ? [{ totalEmitTimes: 1 }, { totalEmitTimes: 0.05 }, { life: 0.06 }] : [{}, { totalEmitTimes: 0.2 }];
    return {
      rate: {
        particlesMin: depth > 0 ? whole(0, 2) : pick(1, 2, 4, [1, 5]), particlesMax: pick(1, 2, 3, depth > 0 ? 2 : 9, undefined),
        perSecondMin: trigger === 'death' ? 0.01 : numbers(depth * 0.05, 0.15), perSecondMax: maybe(0.5, between(0.01, 0.15)),
      },
      position: maybe(0.7, sparseVector(15)), rotation: maybe(0.5, sparseVector(2)), damping: maybe(0.4, pick(0, 1, 0.05, null)),
      ...pick(...endings),
      initializers: [...several(0, 5, () => initializer()), initializer('Life'), initializer('RadialVelocity')],
      behaviours: several(0, 6, () => behaviour()),
      emitterBehaviours: maybe(0.4, several(1, 3, () => emitterBehaviour(depth > 0))),
      trigger, orphanPolicy: pick('kill', 'detach', undefined),
      inherit: maybe(0.8, { position: mode(), rotation: mode(), scale: mode() }),
      children: maybe([0.5, 0.35, 0.2, 0.2, 0][depth], 1) && several(1, 2, () => emitter(depth + 1)),
    };
  }

  // Keys whose value is undefined drop out here.
  return JSON.parse(JSON.stringify({ emitters: several(1, 3, () => emitter(0)) }));
}
