// The player as a game uses it. The view is 160 by 120 units, with a unit to a pixel, unless a test says otherwise.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { folderWith, PNG, ROOT, runTool, SVG } from '../../web/tests/support.mjs';
import { BROKEN, CAMPFIRE_TEXT, CAMPFIRE_TEXTURES } from './apps.mjs';
import { item, square, stream } from './player/effects.mjs';
import { decoded, expectSame, likenesses, litIn, openPlayer } from './player/page.mjs';

const CAMPFIRE = JSON.parse(CAMPFIRE_TEXT);
const fixture = name => JSON.parse(readFileSync(join(ROOT, `fixtures/effects/${name}.json`), 'utf8'));

async function inPage(action, argument, view = { ortho: 120 }) {
  const { page, complaints } = await openPlayer();
  await page.evaluate(view => setUp(view), view);
  const result = await page.evaluate(action, argument);
  expect(complaints).toEqual([]);
  return result;
}

const colourAt = (picture, x, y) => [...decoded(picture).data.subarray(4 * ((60 - y) * 160 + 80 + x)).subarray(0, 3)];
const [BLACK, WHITE] = [[0, 0, 0], [255, 255, 255]];

test('the WebAssembly is at most 200 KB gzipped', () => {
  expect(gzipSync(readFileSync(join(ROOT, 'build-player/wasm/player.wasm'))).length).toBeLessThanOrEqual(200_000);
});

describe('placing', () => {
  test('particles stay in the world, or go with the run', async () => {
    const [world, local] = await inPage(async effect => {
      const loaded = await player.load(effect);
      return ['world', 'local'].map(space => {
        const run = player.play(loaded, { space, position: [-40, 0, 0] });
        player.step();
        run.position.x = 40;
        player.step();
        const picture = capture();
        run.dispose();
        return picture;
      });
    }, square());
    expect([colourAt(world, -40, 0), colourAt(world, 40, 0)]).toEqual([WHITE, BLACK]);
    expect([colourAt(local, -40, 0), colourAt(local, 40, 0)]).toEqual([BLACK, WHITE]);
  });

  test('a run is placed through what it follows, its own scale and that of the player', async () => {
    const picture = await inPage(async effect => {
      const hand = new THREE.Object3D();
      scene.add(new THREE.Group().translateX(30).add(hand.translateY(20)));
      player.position.set(7, 9, 0);
      player.scale.setScalar(4);
      player.play(await player.load(effect), { follow: hand, position: [10, 0, 0], scale: 0.5 });
      player.step();
      return capture();
    }, square());
    expect([colourAt(picture, 40, 20), litIn(picture)]).toEqual([WHITE, 10 * 10]);
  });

  test('a force with a centre acts around where the run starts', async () => {
    const effect = stream({ life: 1 });
    effect.emitters[0].initializers.push(item('RadialVelocity', { radius: 40, x: 0, y: 1, z: 0, theta: 90 }));
    effect.emitters[0].behaviours.push(item('Attraction', { x: 0, y: 0, z: 0, force: 2, radius: 100 }));
    expectSame(...await inPage(async effect => {
      const loaded = await player.load(effect);
      return [0, 500].map(x => {
        player.play(loaded, { seed: 1, position: [camera.position.x = x, 0, 0] });
        player.step(50);
        return capture();
      });
    }, effect));
  });

  test('the frame rate does not show in a run that follows', async () => {
    const [slow, fast] = await inPage(async effect => {
      const loaded = await player.load(effect);
      return [12, 144].map(rate => {
        const run = player.play(loaded, { seed: 1, position: [-70, -40, 0] });
        player.update(0);
        for (let frame = 1; frame <= rate; frame++) {
          run.position.set(-70 + 140 * frame / rate, -40 + 80 * frame / rate, 0);
          player.update(1 / rate);
        }
        const picture = capture();
        run.dispose();
        return picture;
      });
    }, stream({ side: 2 }));
    expectSame(slow, fast);
  });

  test('a change of scale resizes around the run, however far it has gone', async () => {
    const picture = await inPage(async effect => {
      const run = player.play(await player.load(effect), { position: [-5000, 0, 0], rate: 0, keep: true });
      player.step();
      run.position.x = 30;
      run.burst(1);
      player.step();
      run.scale.setScalar(2);
      return capture();
    }, stream());
    expect([colourAt(picture, 30, 0), litIn(picture)]).toEqual([WHITE, 8 * 8]);
  });

  test('a run is unseen while what it follows is hidden, and outside the scene', async () => {
    const pictures = await inPage(async effect => {
      const [hand, holder] = [new THREE.Object3D(), new THREE.Group()];
      const run = player.play(await player.load(effect), { follow: hand });
      player.step();
      return [() => (hand.visible = false), () => (hand.visible = true, scene.add(holder.add(run))), () => scene.remove(holder)]
        .map(change => (change(), capture()));
    }, square());
    expect(pictures.map(litIn)).toEqual([0, 20 * 20, 0]);
  });

  test('a jump leaves nothing along the way', async () => {
    const picture = await inPage(async effect => {
      const run = player.play(await player.load(effect), { position: [-40, 0, 0] });
      player.step();
      run.position.x = 40;
      run.teleport();
      player.step(20);
      return capture();
    }, stream());
    expect(litIn(picture)).toBe(2 * 4 * 4);
  });
});

describe('steering', () => {
  test('rate, speed, pause, burst and seek give the counts that they should', async () => {
    expect(await inPage(async effect => {
      const run = player.play(await player.load(effect));
      const after = (change, advance = () => player.step(10)) => (change(), advance(), run.particles);
      return [
        after(() => {}), after(() => (run.rate = 0.25)), after(() => (run.rate = 0, run.burst(7))), after(() => (run.rate = 1, run.paused = true)),
        after(() => Object.assign(run, { paused: false, speed: 3 }), () => player.update(0.0335)), after(() => {}, () => run.seek(0.0501)),
      ];
    }, stream({ count: 2 }))).toEqual([20, 25, 32, 32, 44, 6]);
  });

  test('a one-shot frees itself, a stopped run ends, and each says so once', async () => {
    expect(await inPage(async ([once, endless]) => {
      const ends = [];
      const runs = [player.play(await player.load(once), { onEnd: () => ends.push('once') }),
        player.play(await player.load(endless), { onEnd: () => ends.push('endless') })];
      const states = [];
      for (const action of [() => {}, () => runs[1].stop(), () => runs.forEach(run => (run.burst(1), run.seek(0), run.dispose()))]) {
        action();
        for (let step = 0; step < 40; step++) player.step();
        states.push(player.runs.length);
      }
      await Promise.all(runs.map(run => run.ended));
      return { ends, states, particles: player.particles };
    }, [square({ life: 0.2 }), stream({ life: 0.2 })])).toEqual({ ends: ['once', 'endless'], states: [1, 0, 0], particles: 0 });
  });

  test('a tint multiplies, and a run or an emitter can be hidden', async () => {
    const [tinted, ...hidden] = await inPage(async effect => {
      const run = player.play(await player.load(effect), { tint: '#ff8000' });
      player.step();
      return [capture(), (run.visible = false, capture()), (run.visible = true, run.setEmitterVisible('core', false), capture())];
    }, square({ id: 'core' }));
    expect([colourAt(tinted, 0, 0), ...hidden.map(litIn)]).toEqual([[255, 128, 0], 0, 0]);
  });

  test('the budget holds over all runs, and frees up', async () => {
    expect(await inPage(async effect => {
      player.maxParticles = 1000;
      const loaded = await player.load(effect);
      const runs = [1, 2, 3].map(() => player.play(loaded));
      const counts = [];
      for (let step = 0; step < 4; step++) counts.push((player.step(), player.particles));
      runs[0].dispose();
      player.step(10);
      return [...counts, player.particles];
    }, stream({ count: 150 }))).toEqual([450, 900, 1000, 1000, 1000]);
  });

  test('a timer that starts below 0, and a rate that halves one particle, lose nothing', async () => {
    expect(await inPage(async effect => {
      const run = player.play(await player.load(effect), { rate: 0.5 });
      player.update(-0.014);
      player.update(0.02);
      return run.particles;
    }, square())).toBe(1);
  });

  test('an angle of millions of radians is still an angle', async () => {
    const turned = z => {
      const effect = square({ side: 2, rotation: { x: 0, y: 0, z }, damping: 0 });
      effect.emitters[0].initializers.push(item('RadialVelocity', { radius: 50, x: 1, y: 0, z: 0, theta: 0 }));
      return effect;
    };
    const angles = [1e9, -3e11];
    const picture = await inPage(async effects => {
      for (const effect of effects) player.play(await player.load(effect));
      player.step(60);
      return capture();
    }, angles.map(turned));
    for (const angle of angles) expect(colourAt(picture, Math.floor(50.1 * Math.cos(angle)), Math.ceil(50.1 * Math.sin(angle)))).toEqual(WHITE);
  });

  test('children nest as deep as the browser allows', async () => {
    const nested = depth => ({ ...stream().emitters[0], totalEmitTimes: 0.02, children: depth > 0 ? [nested(depth - 1)] : [] });
    expect(await inPage(async effect => {
      player.play(await player.load(effect));
      player.step(5);
      return player.particles;
    }, { emitters: [nested(4)] })).toBe(5);
  });

  test('a wrong argument is refused by name', async () => {
    const failures = await inPage(async effect => {
      const loaded = await player.load(effect);
      return Promise.all([
        () => player.play(effect), () => player.play(loaded, { sed: 1 }), () => player.play(loaded, { position: [1, NaN, 0] }),
        () => player.update(NaN), () => (player.play(loaded).rate = -1), () => player.load(effect, { three: '150' }),
        () => player.play(loaded, { follow: { current: scene } }),
      ].map(failureOf));
    }, square());
    expect(failures.map(({ code }) => code)).toEqual(Array(7).fill('usage'));
    ['player.load', '"sed"', 'position', 'NaN', 'rate is -1', 'three', 'follow'].forEach((word, i) => expect(failures[i].message).toContain(word));
  });
});

describe('drawing', () => {
  test('200 runs of mixed blends, textures and trails take one call', async () => {
    expect(await inPage(async effects => {
      const loaded = await Promise.all(effects.map(effect => player.load(effect)));
      for (let i = 0; i < 200; i++) player.play(loaded[i % 2], { position: [i, 0, i % 7], scale: 0.05 });
      player.step(12);
      capture();
      capture();
      return renderer.info.render.calls;
    }, [fixture('explosion'), fixture('fireworks-trails')])).toBe(1);
  });

  test('each camera has its own order and layers, even one that draws inside another picture', async () => {
    const [front, back, withMirror, otherLayer] = await inPage(async effects => {
      for (const [i, effect] of effects.entries()) player.play(await player.load(effect), { position: [0, 0, 10 - 20 * i] });
      player.step();
      const behind = createCamera({ size: [160, 120], ortho: 120, eye: [0, 0, -100] });
      const pictures = [capture(), capture(behind)];

      const mirror = new THREE.Mesh(new THREE.PlaneGeometry(0.01, 0.01));
      const target = new THREE.WebGLRenderTarget(8, 8);
      mirror.onBeforeRender = () => {
        mirror.visible = false;
        renderer.setRenderTarget(target);
        renderer.render(scene, behind);
        renderer.setRenderTarget(null);
      };
      scene.add(mirror);
      return [...pictures, capture(), (player.layers.set(2), capture())];
    }, [square({ colour: '#ff0000' }), square({ colour: '#0000ff' })]);
    expect([front, back, withMirror, otherLayer].map(picture => colourAt(picture, 3, 3))).toEqual([[255, 0, 0], [0, 0, 255], [255, 0, 0], BLACK]);
  });

  test('a scene with a player can be cloned, cleared, and disposed by a walk', async () => {
    expect(await inPage(async effect => {
      const loaded = await player.load(effect);
      scene.add(new THREE.Group().add(player.play(loaded)));
      player.play(loaded);
      const copied = scene.clone().children.length;
      const afterClear = player.clear().runs.length;
      [1, 2].forEach(() => player.play(loaded));
      player.step();
      const calls = (capture(), renderer.info.render.calls);
      scene.traverse(object => object.dispose?.());
      await null;
      return [copied, afterClear, calls, player.parent, renderer.info.memory.geometries];
    }, square())).toEqual([2, 0, 1, null, 0]);
  });

  test('a lost context comes back', async () => {
    expectSame(...await inPage(async effects => {
      for (const effect of effects) player.play(await player.load(effect));
      player.step(40);
      const before = capture();
      const extension = renderer.getContext().getExtension('WEBGL_lose_context');
      const event = name => new Promise(done => renderer.domElement.addEventListener(name, () => setTimeout(done), { once: true }));
      await Promise.all([event('webglcontextlost'), extension.loseContext()]);
      renderer.render(scene, camera);
      await Promise.all([event('webglcontextrestored'), extension.restoreContext()]);
      return [before, capture()];
    }, [CAMPFIRE, fixture('galaxy')]));
  });
});

describe('memory', () => {
  test('after 1,000 explosions all is as it was after ten', async () => {
    const { page } = await openPlayer();
    const session = await page.context().newCDPSession(page);
    await page.evaluate(async effect => {
      await setUp({ skipsDraws: true });
      globalThis.boom = await player.load(effect);
    }, fixture('explosion'));
    const stateAfter = async count => {
      const state = await page.evaluate(count => {
        for (let played = 0; played < count; played += 10) {
          for (let i = 0; i < 10; i++) player.play(globalThis.boom, { seed: i });
          for (let frame = 0; player.runs.length > 0; frame++) {
            player.step(6);
            if (frame < 2) renderer.render(scene, camera);
          }
        }
        return { ...renderer.info.memory, programs: renderer.info.programs.length, wasm: player.memoryBytes, children: player.children.length };
      }, count);
      await session.send('HeapProfiler.collectGarbage');
      return [state, (await session.send('Runtime.getHeapUsage')).usedSize];
    };
    const [[early], [late, heap], [, laterHeap]] = [await stateAfter(10), await stateAfter(990), await stateAfter(1000)];
    expect(late).toEqual(early);
    // The engine's own compiled code settles during the first thousand. One run that stayed would hold a kilobyte.
    expect(laterHeap - heap).toBeLessThan(100_000);
  });

  test('a steady frame allocates next to nothing in the player, however many runs it has', async () => {
    const { page } = await openPlayer();
    await page.evaluate(async effects => {
      await setUp({ skipsDraws: true });
      const hand = new THREE.Object3D();
      for (const effect of await Promise.all(effects.map(source => player.load(source)))) {
        for (let i = 0; i < 20; i++) player.play(effect, { follow: i % 2 ? hand : null, rate: 0.05 });
      }
      globalThis.play = async frames => {
        for (let frame = 0; frame < frames; frame++) {
          hand.position.x += 0.25;
          player.update(0.0167);
          renderer.render(scene, camera);
          if (frame % 50 === 0) await new Promise(done => setTimeout(done));
        }
      };
      // An engine boxes fractions until it has optimised the code.
      await globalThis.play(2000);
    }, [fixture('fireworks-trails'), fixture('star-fountain')]);

    const session = await page.context().newCDPSession(page);
    const frames = 200;
    await session.send('HeapProfiler.startSampling',
      { samplingInterval: 64, includeObjectsCollectedByMajorGC: true, includeObjectsCollectedByMinorGC: true });
    await page.evaluate(frames => globalThis.play(frames), frames);
    const { profile } = await session.send('HeapProfiler.stopSampling');
    // What a built-in function allocates counts for its caller.
    const bytesOf = ({ callFrame, selfSize, children }, url) => children.reduce((sum, child) => sum + bytesOf(child, callFrame.url || url),
      (callFrame.url || url).includes('/nebula/') ? selfSize : 0);
    // The least that an engine allocates is 12 bytes, and there are 40 runs.
    expect(bytesOf(profile.head, '') / frames).toBeLessThan(40 * 12 / 2);
  });

  test('effects share a texture, and dispose frees all', async () => {
    const textures = CAMPFIRE_TEXTURES.length;
    expect(await inPage(async effect => {
      const counts = () => (capture(), [renderer.info.memory.textures - ownTextures, renderer.info.memory.geometries > 0]);
      // three.js keeps a blank texture for empty slots.
      const warming = await player.load(effect);
      player.play(warming).seek(1);
      capture();
      warming.dispose();
      const ownTextures = renderer.info.memory.textures;

      const copies = await Promise.all([player.load(effect), player.load(JSON.stringify(effect))]);
      for (const copy of copies) player.play(copy).seek(1);
      return [counts(), (copies[0].dispose(), counts()), (player.dispose(), counts()), ownTextures <= 1];
    }, CAMPFIRE)).toEqual([[textures, true], [textures, true], [0, false], true]);
  });
});

describe('loading', () => {
  const textured = texture => square({ initializers: [item('Texture', { texture }), item('Radius', { width: 20 })] });

  test('takes a URL, text, bytes and an object, and finds files beside the URL', async () => {
    const text = JSON.stringify({ particleSystemState: textured('img/dot é.png') });
    const folder = folderWith({ 'fx.json': `\uFEFF// saved by hand\r\n${text}`, 'img/dot é.png': PNG });
    const { page, urlOf } = await openPlayer();
    const [first, ...others] = await page.evaluate(async ({ url, text }) => {
      const pictures = [];
      for (const source of [url, new URL(url, location), text, new TextEncoder().encode(text), JSON.parse(text)]) {
        await setUp({ ortho: 120 });
        player.play(await player.load(source, pictures.length < 2 ? {} : { baseUrl: url })).seek(0.1);
        pictures.push(capture());
      }
      return pictures;
    }, { url: urlOf(join(folder, 'fx.json')), text });
    for (const other of others) expectSame(other, first);
  });

  test('fetches an atlas, and then its pages', async () => {
    const [folder, campfire] = [folderWith(), join(ROOT, 'fixtures/effects/campfire.json')];
    runTool('atlas', campfire, '-o', join(folder, 'art/fx'), '--size', 48, '--frames', 8, '--page', 64);
    const spawn = [{ type: 'RateSpawn', rate: 6, velocity: [90, -40], scale: 2 }];
    const emitter = { kind: 'modules', frames: 'art/fx-0.json', frameCycles: 1, faceVelocity: true, spawn };
    writeFileSync(join(folder, 'a.json'), JSON.stringify({ emitters: [emitter] }));
    const [{ overLit, lit }] = await likenesses(await openPlayer(), join(folder, 'a.json'), { steps: [50] });
    expect(lit).toBeGreaterThan(500);
    expect(overLit).toBeGreaterThanOrEqual(45);
  });

  test('draws an SVG, which only a browser decodes', async () => {
    const svg = SVG.toString().replace('"/>', '"><rect width="3" height="3" fill="lime"/></svg>');
    const picture = await inPage(async effect => {
      player.play(await player.load(effect)).seek(0.1);
      return capture();
    }, textured(`data:image/svg+xml;base64,${btoa(svg)}`));
    expect(colourAt(picture, 0, 0)).toEqual([0, 255, 0]);
  });

  test('a bad effect rejects with our diagnostic, and harms no other', async () => {
    const bad = [BROKEN, square({ rate: { particlesMin: 2.5, particlesMax: 3 } }), textured('gone.png'),
      textured('data:image/png;base64,AAAA'), '/gone.json', { version: 99, emitters: [] }];
    const { failures, picture } = await inPage(async ({ good, bad }) => {
      player.play(await player.load(good));
      const failures = await Promise.all([...bad, new TextEncoder().encode('PK cut off')].map(source => failureOf(() => player.load(source))));
      player.step();
      return { failures, picture: capture() };
    }, { good: square(), bad });
    expect(failures.map(({ code }) => code))
      .toEqual(['computed-value', 'endless-spawn', 'asset-missing', 'image-damaged', 'fetch-failed', 'newer-version', 'bundle-damaged']);
    expect(failures[0].diagnostics[0]).toMatchObject({ line: 3, column: 5 });
    expect(failures[2].message).toContain('"gone.png" could not be fetched: the server answered 404');
    expect(failures[5].message).toContain('(v99). This build supports up to v3');
    expect(litIn(picture)).toBe(20 * 20);
  });

  test('a run that fails ends alone, and is reported', async () => {
    expect(await inPage(async effect => {
      const errors = [];
      await setUp({ player: { onError: error => errors.push(error.code) } });
      const loaded = await player.load(effect);
      const [lost, sound] = [player.play(loaded), player.play(loaded)];
      lost.position.x = NaN;
      player.step();
      await lost.ended;
      return [errors, sound.particles, player.runs.length];
    }, square())).toEqual([['usage'], 1, 1]);
  });
});
