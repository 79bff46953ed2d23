// A baked sheet in a real engine: PixiJS, in headless Chromium.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { launchChromium, withPage } from './browser-renderer.mjs';
import { MATERIALS } from './materials.mjs';
import { ROOT, bakeSheet, saved, scratch } from './support.mjs';

const BLUE = [32, 64, 192];
const SIDE = 128;
const browser = await launchChromium();
after(() => browser.close());

// Runs in the page. Plays the animation, and returns the frame and the pixels that are shown after each second's quarter.
async function play({ side, background }) {
  const PIXI = await import('/pixi.mjs');
  const app = new PIXI.Application();
  await app.init({ width: side, height: side, background: `rgb(${background})`, preference: 'webgl', autoStart: false });
  const sheet = await PIXI.Assets.load('/fx.sheet.json');
  const sprite = new PIXI.AnimatedSprite(sheet.animations.fx, false);
  sprite.blendMode = sheet.data.meta.blendMode;
  sprite.animationSpeed = sheet.data.meta.frameRate / 60;
  app.stage.addChild(sprite);
  sprite.play();
  return [1, 2, 3].map(() => {
    sprite.update({ deltaTime: 15 });
    app.render();
    const context = new OffscreenCanvas(side, side).getContext('2d');
    context.drawImage(app.canvas, 0, 0);
    return { frame: sprite.currentFrame, pixels: [...context.getImageData(0, 0, side, side).data] };
  });
}

async function checkInPixi(file) {
  const { frames, meta } = bakeSheet(file, '--size', SIDE, '--frames', 24, '--fps', 24, '--padding', 2, '--power-of-two');
  const routes = new Map([
    ['/', ['text/html', '<link rel="icon" href="data:,">']],
    ['/pixi.mjs', ['text/javascript', readFileSync(`${ROOT}/tests/node_modules/pixi.js/dist/pixi.min.mjs`)]],
    ['/fx.sheet.json', ['application/json', readFileSync(`${scratch}/fx.sheet.json`)]],
    ['/fx.png', ['image/png', readFileSync(`${scratch}/fx.png`)]],
  ]);
  const shots = await withPage(browser, routes, page => page.evaluate(play, { side: SIDE, background: BLUE }));
  assert.deepEqual(shots.map(shot => shot.frame), [6, 12, 18]);
  for (const { frame, pixels } of shots) {
    const { data } = frames[frame];
    let [untouched, darkened] = [0, 0];
    for (let i = 0; i < data.length; i += 4) {
      const alpha = data[i + 3] / 255;
      BLUE.forEach((under, part) => {
        const expected = Math.min(255, data[i + part] * alpha + under * (meta.blendMode === 'add' ? 1 : 1 - alpha));
        assert.ok(Math.abs(pixels[i + part] - expected) <= 2);
      });
      untouched += BLUE.every((under, part) => pixels[i + part] === under);
      darkened += BLUE.every((under, part) => pixels[i + part] < under / 4);
    }
    assert.equal(darkened, 0);
    assert.ok(untouched > 0.2 * SIDE * SIDE && untouched < 0.99 * SIDE * SIDE);
  }
}

test('sprites that are opaque on black show no squares', () => checkInPixi(saved('grey', { emitters: MATERIALS['grey on black'] })));
test('fire and smoke play over blue', () => checkInPixi(`${ROOT}/fixtures/effects/explosion.json`));
