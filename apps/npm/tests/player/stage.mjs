// Runs in the page, with no bundler: a scene and a player, for the tests to drive.
import * as THREE from 'three';
import * as nebula from '/nebula/three.js';

function createCamera({ size: [width, height], eye = [0, 0, 100], lookAt = [0, 0, 0], fov = 50, ortho, near = 1, far = 10000 }) {
  const [top, right] = [ortho / 2, ortho / 2 * width / height];
  const camera = ortho ? new THREE.OrthographicCamera(-right, right, top, -top, near, far)
    : new THREE.PerspectiveCamera(fov, width / height, near, far);
  camera.position.set(...eye);
  camera.lookAt(...lookAt);
  return camera;
}

async function setUp({ size = [160, 120], background = '#000000', player: options, skipsDraws, ...view } = {}) {
  globalThis.player?.dispose();
  const renderer = globalThis.renderer ??= new THREE.WebGLRenderer();
  renderer.setSize(...size);
  // All is still uploaded. A software GPU would take minutes over thousands of frames that nobody looks at.
  if (skipsDraws) renderer.getContext().drawElementsInstanced = () => {};
  // Before r152 a colour is stored as it is written, and from then on it comes back to that.
  renderer.setClearColor(background);
  const [scene, camera, player] = [new THREE.Scene(), createCamera({ size, ...view }), await nebula.Player.create(options)];
  scene.add(player);
  Object.assign(globalThis, { scene, camera, player });
}

// RGBA in base64, with the top row first.
function readPixels() {
  const gl = globalThis.renderer.getContext();
  const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
  const pixels = new Uint8Array(4 * width * height);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  const rows = Array.from({ length: height }, (_, y) => String.fromCharCode(...pixels.subarray(4 * width * y, 4 * width * (y + 1))));
  return { width, height, data: btoa(rows.reverse().join('')) };
}

function capture(camera = globalThis.camera) {
  globalThis.renderer.render(globalThis.scene, camera);
  return readPixels();
}

// The same effect in stock three-nebula, in a scene of its own.
async function stock(effect, seed) {
  const { default: System, SpriteRenderer } = await import('three-nebula');
  const scene = new THREE.Scene();
  const system = await System.fromJSONAsync(structuredClone(effect), THREE);
  system.addRenderer(new SpriteRenderer(scene, THREE)).setSeed(seed);
  for (const emitter of system.emitters) emitter.rate.resetInterval(emitter.rng);
  return { scene, system };
}

const failureOf = action => Promise.resolve().then(action).then(() => null, ({ name, code, message, diagnostics }) => ({ name, code, message, diagnostics }));

Object.assign(globalThis, { THREE, nebula, setUp, capture, readPixels, createCamera, stock, failureOf });
