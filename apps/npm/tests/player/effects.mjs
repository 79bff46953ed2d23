// Small effects whose pictures can be worked out by hand.
export const item = (type, properties) => ({ type, properties });

// One square of this side and colour, which lives for `life` seconds.
export const square = ({ side = 20, colour = '#ffffff', life = 1000, ...rest } = {}) => ({
  emitters: [{
    rate: { particlesMin: 1, particlesMax: 1, perSecondMin: 0.01 },
    totalEmitTimes: 1,
    initializers: [item('Life', { min: life }), item('Radius', { width: side })],
    behaviours: [item('Color', { colorA: colour, colorB: colour })],
    ...rest,
  }],
});

// So many squares in each step, which do not move.
export const stream = ({ count = 1, side = 4, life = 1000 } = {}) =>
  square({ side, life, rate: { particlesMin: count, particlesMax: count, perSecondMin: 0.001 }, totalEmitTimes: undefined });
