// The player in an offline audio context, against nebula-step --wav.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, ROOT, runTool } from '../../web/tests/support.mjs';
import { item, stream } from './player/effects.mjs';
import { openPlayer } from './player/page.mjs';

const [RATE, SECONDS] = [48000, 2];

function bakedSamples(file, flags) {
  const wav = join(folderWith(), 'fx.wav');
  runTool('step', file, '--wav', wav, '--start', 0, '--duration', SECONDS, '--seed', 4, '--size', '160x120', ...flags);
  const bytes = readFileSync(wav);
  const start = bytes.indexOf('data') + 8;
  return Array.from({ length: 2 * RATE * SECONDS }, (_, i) => bytes.readInt16LE(start + 2 * i) / 32767);
}

async function playedSamples(file, view, fps) {
  const { page, urlOf } = await openPlayer();
  return page.evaluate(async ({ url, view, fps, RATE, SECONDS }) => {
    const audio = new OfflineAudioContext(2, RATE * SECONDS, RATE);
    await setUp({ ...view, player: { audio } });
    player.listener = camera;
    player.focus.set(...view.lookAt);
    player.play(await player.load(url), { seed: 4 });
    for (let frame = 0; frame < fps * SECONDS; frame++) player.update(1 / fps);
    const mix = await audio.startRendering();
    const [left, right] = [mix.getChannelData(0), mix.getChannelData(1)];
    return [...left].flatMap((sample, i) => [sample, right[i]]);
  }, { url: urlOf(file), view, fps, RATE, SECONDS });
}

function signalToError(expected, actual) {
  const energy = samples => samples.reduce((sum, sample) => sum + sample ** 2, 0);
  expect(energy(expected)).toBeGreaterThan(10);
  const decibels = 10 * Math.log10(energy(expected) / energy(expected.map((sample, i) => sample - actual[i])));
  console.log(`${expect.getState().currentTestName}: ${decibels.toFixed(1)} dB`);
  return decibels;
}

// A page is not told a file's rate, so only at the mix's own does an offset fall on the very same sample.
function tone() {
  const samples = Int16Array.from({ length: 0.3 * RATE }, (_, i) => 16000 * Math.sin(i / 8) * Math.sin(Math.PI * i / (0.3 * RATE)));
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  return Buffer.concat([Buffer.from('RIFF'), words(36 + samples.byteLength), Buffer.from('WAVEfmt '), words(16, 0x10001, RATE, 2 * RATE, 0x100002),
    Buffer.from('data'), words(samples.byteLength), Buffer.from(samples.buffer)]);
}

function withSound(settings) {
  const folder = folderWith();
  const effect = stream({ count: 3, life: 0.5 });
  effect.emitters[0].initializers.push(item('Position', { zoneType: 'BoxZone', width: 200, height: 40, depth: 150 }));
  effect.emitters[0].renderers = [{ type: 'sprite' }, { type: 'sound', src: 'tone.wav', volume: 0.15, ...settings }];
  writeFileSync(join(folder, 'tone.wav'), tone());
  writeFileSync(join(folder, 'fx.json'), JSON.stringify(effect));
  return join(folder, 'fx.json');
}

// Each mix has fewer than 50 voices, so one that is missing gives about 17. What is left is the browser's resampling.
const LEAST_DECIBELS = 35;

test.each([
  ['the most voices', { maxVoices: 5 }, 60],
  ['a cooldown and a chance', { cooldownMs: 90, probability: 0.5 }, 25],
  ['detuning, an offset and a distance', {
    maxVoices: 4, refDistance: 60, rolloff: 2, panning: 0.6,
    detuneCents: { type: 'Range', min: -700, max: 700 }, startOffsetMs: { type: 'Range', min: 0, max: 100 },
  }, 144],
])('%s', async (_, settings, fps) => {
  const file = withSound(settings);
  const baked = bakedSamples(file, ['--camera=30,20,140', '--look-at=10,0,0']);
  const decibels = signalToError(baked, await playedSamples(file, { eye: [30, 20, 140], lookAt: [10, 0, 0] }, fps));
  expect(decibels).toBeGreaterThan(LEAST_DECIBELS);
});

test('the chimes, which are 2D', async () => {
  const file = join(ROOT, 'fixtures/effects/chimes.json');
  const baked = bakedSamples(file, ['--camera=0,-50,100', '--look-at=0,-50,0', '--ortho', 200]);
  const decibels = signalToError(baked, await playedSamples(file, { eye: [0, 50, 100], lookAt: [0, 50, 0], ortho: 200 }, 60));
  expect(decibels).toBeGreaterThan(LEAST_DECIBELS);
});
