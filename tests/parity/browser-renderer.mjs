// Draws an effect with stock three-nebula (SpriteRenderer, unless told otherwise) and three's WebGLRenderer
// in headless Chromium, on its software GPU. Needs chromium on PATH, or $CHROMIUM.
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { createRequire } from 'node:module';
import { chromium } from 'playwright-core';

// Parses the effect. Each texture path is read from beside the effect file,
// added to `routes`, and replaced by its route.
function readEffect(file, routes) {
  const json = JSON.parse(fs.readFileSync(file, 'utf8'), (key, value) => {
    if (key !== 'texture' || typeof value !== 'string' || /^(data:|$)/.test(value)) return value;
    const route = `/texture/${routes.size}`;
    routes.set(route, ['application/octet-stream', fs.readFileSync(path.resolve(path.dirname(file), value))]);
    return route;
  });
  return json.particleSystemState ?? json;
}

// The older releases that package.json installs under other names.
export const OLD = { threeNebula: '10.0.3', three: 150 };

// Everything the page may fetch, as route -> [content type, body]. `target` may name either of OLD.
export function libraryRoutes(target = {}) {
  const { resolve } = createRequire(import.meta.url);
  const script = (pkg, name) =>
    [`/${name}`, ['text/javascript', fs.readFileSync(path.join(path.dirname(resolve(pkg)), name))]];
  const routes = new Map([
    ['/', ['text/html', '<link rel="icon" href="data:,">' +
      '<script type="importmap">{"imports":{"three":"/three.module.js"}}</script>']],
    script('three', 'three.module.js'), script('three', 'three.core.js'),
    script('three-nebula', 'three-nebula.mjs'),
  ]);
  if (target.three) routes.set(...script(`three-${target.three}`, 'three.module.js'));
  if (target.threeNebula) {
    // It has no module that a browser can load, so its script for a global object is made into one.
    const umd = fs.readFileSync(resolve(`three-nebula-${parseInt(target.threeNebula)}/build/three-nebula.js`));
    routes.set('/three-nebula.mjs', ['text/javascript', `const scope = {}; (function () { ${umd}\n}).call(scope);
      export const { SpriteRenderer, GPURenderer } = scope.Nebula; export default scope.Nebula.System;`]);
  }
  return routes;
}

export function launchChromium() {
  const executablePath = process.env.CHROMIUM ?? process.env.PATH.split(path.delimiter)
    .flatMap(dir => ['chromium', 'chromium-browser'].map(name => path.join(dir, name)))
    .find(file => fs.existsSync(file));
  if (!executablePath) throw new Error('chromium is not on PATH');
  return chromium.launch({ executablePath, args: [
    '--use-gl=angle', '--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic',
    '--no-first-run', '--disable-background-networking', '--disable-component-update', '--disable-sync',
  ] });
}

// Runs in the page. Builds the scene and defines capture(frame).
async function setUpPage({ effect, seed, size: [width, height], eye, lookAt, fov, ortho, near = 1, background, ribbon, look }) {
  const THREE = await import('three');
  const { default: System, SpriteRenderer, GPURenderer, RibbonRenderer } = await import('/three-nebula.mjs');
  const renderer = new THREE.WebGLRenderer({ antialias: false });
  renderer.setSize(width, height);
  renderer.setClearColor(background);
  const gl = renderer.getContext();
  const scene = new THREE.Scene();
  const [top, right] = [ortho / 2, ortho / 2 * width / height];
  const camera = ortho ? new THREE.OrthographicCamera(-right, right, top, -top, near, 10000)
    : new THREE.PerspectiveCamera(fov, width / height, near, 10000);
  camera.position.set(...eye);
  camera.lookAt(...lookAt);

  const system = await System.fromJSONAsync(effect, THREE).catch(error => {
    throw new Error(error instanceof Event ? 'a texture failed to load' : error);
  });
  const texture = ribbon?.texture && Object.assign(await new THREE.TextureLoader().loadAsync(ribbon.texture), { wrapS: ribbon.uv === 'tile' ? THREE.RepeatWrapping : THREE.ClampToEdgeWrapping });
  system.addRenderer(ribbon ? new RibbonRenderer(scene, THREE, { ...ribbon, camera, texture })
    : new (look === 'gpu' ? GPURenderer : SpriteRenderer)(scene, THREE));
  // Releases before 13.0.0 have no seed.
  if (system.setSeed) {
    system.setSeed(seed);
    // Loading drew each first emission interval before the seed was set.
    for (const emitter of system.emitters) emitter.rate.resetInterval(emitter.rng);
  }

  const pixels = new Uint8Array(width * height * 4);
  const image = new ImageData(width, height);
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d', { willReadFrequently: true });
  let steps = 0;
  globalThis.capture = frame => {
    for (; steps < frame; steps++) system.update();
    renderer.render(scene, camera);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    // GL rows run bottom to top. Keep the stored RGB and make the picture opaque.
    for (let y = 0, row = width * 4; y < height; y++) {
      image.data.set(pixels.subarray(y * row, (y + 1) * row), (height - 1 - y) * row);
    }
    for (let i = 3; i < image.data.length; i += 4) image.data[i] = 255;
    context.putImageData(image, 0, 0);
    return canvas.toDataURL().split(',')[1];
  };
}

// Opens a page on a loopback server that has only `routes`, and closes both after `use`.
export async function withPage(browser, routes, use) {
  const server = http.createServer((request, response) => {
    const [type, body] = routes.get(request.url) ?? ['text/plain'];
    response.writeHead(body ? 200 : 404, { 'content-type': type }).end(body);
  });
  await new Promise(ready => server.listen(0, '127.0.0.1', ready));
  const page = await browser.newPage();
  try {
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    return await use(page);
  } finally {
    await page.close();
    server.close();
  }
}

// All that the page is given: the files that it may fetch, and the arguments of setUpPage.
export function loadScene(file, options) {
  const routes = libraryRoutes(options.target);
  return { routes, settings: { ...options, effect: readEffect(file, routes) } };
}

// Gives `take` the step and the PNG of each of the scene's frames.
export function renderScene(browser, { routes, settings }, take) {
  return withPage(browser, routes, async page => {
    await page.evaluate(setUpPage, settings);
    for (const frame of settings.frames) {
      take(frame, Buffer.from(await page.evaluate(n => globalThis.capture(n), frame), 'base64'));
    }
  });
}

export const frameName = frame => `frame-${String(frame).padStart(5, '0')}.png`;
