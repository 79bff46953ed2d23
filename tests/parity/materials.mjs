// Small effects that each lean on one rule of the renderer.
import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { ROOT } from './support.mjs';

function texture(width, height, paint) {
  const png = new PNG({ width, height });
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) png.data.set(paint((x + 0.5) / width, (y + 0.5) / height), 4 * (y * width + x));
  }
  return `data:image/png;base64,${PNG.sync.write(png).toString('base64')}`;
}

const falloff = (u, v) => 255 * Math.max(0, 1 - 2 * Math.hypot(u - 0.5, v - 0.5));
// Lopsided, so that a flip or a turn the wrong way shows.
export const COLOURED = texture(64, 64, (u, v) => [255 * u, 255 * v * v, u + v < 0.6 ? 255 : 30, 40 + 0.8 * falloff(u, v)]);
export const GREY_ON_BLACK = texture(128, 128, (u, v) => [...Array(3).fill(falloff(u, v) * v), 255]);
const ODD_SIZE = texture(75, 23, (u, v) => [255 * u, Math.floor(u * 9) % 2 * 200, 255 * v, 200]);
const file = (name, type) => `data:${type};base64,${readFileSync(`${ROOT}/fixtures/images/${name}`, 'base64')}`;

const item = (type, properties) => ({ type, properties });
const ALPHA = item('Alpha', { alphaA: 0.9, alphaB: 0.1 });
const COLOR = item('Color', { colorA: 'random', colorB: '#4060ff' });
const SPIN = item('Rotate', { x: 0, y: 0, z: 3 });

function emitter(sprite, behaviours, { depth = 40, ...rest } = {}) {
  return {
    rate: { particlesMin: 1, particlesMax: 4, perSecondMin: 0.03 },
    initializers: [
      ...(sprite ? [item('Texture', sprite)] : []),
      item('Life', { min: 0.2, max: 0.7 }), item('Radius', { width: 3, height: 30 }),
      item('Position', { zoneType: 'BoxZone', width: 70, height: 70, depth }),
    ],
    behaviours, ...rest,
  };
}

const made = (materialProperties, behaviours = [ALPHA, COLOR, SPIN], options = {}) =>
  emitter({ texture: COLOURED, materialProperties }, behaviours, options);
const NORMAL = { blending: 'NormalBlending' };
const custom = (blendSrc, blendDst, blendEquation) => made({ blending: 'CustomBlending', blendSrc, blendDst, blendEquation });

export const MATERIALS = {
  'no texture': [emitter(null, [ALPHA, COLOR, item('Scale', { scaleA: 1.2, scaleB: 0.3 })])],
  'no texture, turned': [emitter(null, [COLOR, SPIN])],
  'a Texture with no image': [emitter({}, [ALPHA])],
  'grey on black': [emitter({ texture: GREY_ON_BLACK }, [ALPHA, COLOR, SPIN])],
  'an odd size': [emitter({ texture: ODD_SIZE }, [ALPHA, COLOR, SPIN])],
  'JPEG and WebP': [file('baseline.jpg', 'image/jpeg'), file('lossless.webp', 'image/webp')]
    .map(uri => emitter({ texture: uri, materialProperties: { color: 0xffffff } }, [ALPHA])),
  'ties in depth': [made(NORMAL, undefined, { depth: 0 }), made(NORMAL, [COLOR], { depth: 0 })],
  'ties among children': [made(NORMAL, undefined, {
    depth: 0, children: [made(NORMAL, [COLOR], { depth: 0, orphanPolicy: 'kill', totalEmitTimes: 0.08 })],
  })],
  'a shared material': [made({ color: 0x80c040, opacity: 0.7 }, [SPIN]), made({}, [])],
  'CSS colours': ['teal', '#fa0', 'hsl(280, 60%, 55%)', 'rgb(20%, 90%, 50%)', 'nonsense'].map(color => made({ color }, [ALPHA])),
  'disabled items': [made(NORMAL, [item('Color', { colorA: '#ffffff', isEnabled: false }), item('Alpha', { alphaA: 0, isEnabled: false })]),
    emitter({ texture: COLOURED, isEnabled: false }, [ALPHA])],
  'premultiplied': ['AdditiveBlending', 'NormalBlending', 'SubtractiveBlending', 'MultiplyBlending']
    .map(blending => made({ blending, premultipliedAlpha: true })),
  'no blending, and an unknown one': [made({ blending: 'NoBlending' }), made({ blending: 'Glow' }), made({ blending: 2 })],
  'a rejected mode': [made({ blending: 'MultiplyBlending' })],
  'custom blending': [custom(208, 201, 100), custom(204, 201, 102), custom(201, 201, 104), made({ blending: 'CustomBlending' })],
  'the alpha test, and hidden sprites': [made({ ...NORMAL, alphaTest: 0.3 }), made({ visible: false }), made({ side: 1 })],
  'opaque sprites': [made({ ...NORMAL, transparent: false }, [COLOR]), made({ transparent: false, color: 'white' }, []),
    made(NORMAL), made({ depthTest: false })],
  'a constant size': [made({ sizeAttenuation: false }, [ALPHA, COLOR, item('Scale', { scaleA: 0.08 })])],
};
