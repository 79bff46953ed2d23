// The preview's page. It shows the chosen effect, and shows it anew when it is saved.
import { Player, type Effect } from '../../player/three.js';
import type { Change, Reading } from '../protocol.js';
import { listEffects, readEffect, saveCamera, studyEffect, verifyEffect } from './api.js';
import { hideError, isErrorShown, showEmitters, showError, showFindings, showSizes } from './details.js';
import { byId } from './dom.js';
import { chosenName, showNames } from './list.js';
import { Transport } from './transport.js';
import { Viewport } from './viewport.js';

// An effect waits for its camera, so that its start is seen, but no longer than this.
const MOST_WAIT_MS = 1500;

const say = (text: string) => (byId('status').textContent = text);

const canvas = byId<HTMLCanvasElement>('canvas');
const viewport = new Viewport(canvas);
const player = await Player.create({ onError: error => showError('The run has failed', error.message) });
const transport = new Transport(player);
viewport.scene.add(player);
player.focus = viewport.focus;

let shownName: string | undefined;
let chosenAt = 0;
// The config's framing as JSON, when the view was last set. It is undefined until the chosen effect is framed.
let framedFor: string | undefined;
// Each showing overtakes the one before it.
let showing = new AbortController();

function choose(name: string): void {
  shownName = name;
  chosenAt = performance.now();
  framedFor = undefined;
  byId('title').textContent = name;
  document.title = `${name} – Nebula preview`;
  transport.clear();
  showEmitters([], {}, transport);
  showSizes(undefined);
  showFindings(undefined);
  hideError();
  say('');
}

function load({ json, messages, target }: Reading): Promise<Effect> {
  if (json === undefined) throw new Error(messages.map(({ text }) => text).join('\n'));
  return player.load(json, target);
}

async function show(name: string, signal: AbortSignal): Promise<void> {
  const reading = await readEffect(name, signal);
  const effect = await load(reading);
  if (signal.aborted) return effect.dispose();
  transport.play(effect, transport.time);
  hideError();
  showSizes(reading);

  const study = await studyEffect(name, signal);
  // A save leaves the view where the user has put it, unless it is a save of the camera.
  const configured = JSON.stringify(reading.framing ?? null);
  if (configured !== framedFor) viewport.setView(study.camera, study.isFlat ?? false);
  framedFor = configured;
  transport.seconds = study.seconds ?? transport.seconds;
  showEmitters(effect.emitters, study.peaks ?? {}, transport);

  showFindings(await verifyEffect(name, signal));
}

async function showChosen(): Promise<void> {
  const name = chosenName();
  if (name === undefined) return void (byId('title').textContent = 'No effect');
  if (name !== shownName) choose(name);
  showing.abort();
  const { signal } = showing = new AbortController();
  await show(name, signal).catch((error: Error) => {
    if (signal.aborted) return;
    showError(transport.effect ? 'This save cannot be played. The last good one plays on' : 'This effect cannot be played', error.message);
    if (!transport.effect) byId('findings').replaceChildren();
  });
}

// The chosen effect may have been missing from the last list.
async function refreshList(): Promise<void> {
  await listEffects().then(showNames, (error: Error) => say(error.message));
  if (shownName === undefined || isErrorShown()) await showChosen();
}

async function storeView(): Promise<void> {
  if (shownName === undefined || framedFor === undefined) return;
  const { view } = viewport;
  try {
    say(`Saved the camera in ${await saveCamera(shownName, view)}`);
    viewport.setView(view);
  } catch (error) {
    say(`The camera was not saved: ${(error as Error).message}`);
  }
}

function followChanges(): void {
  const changes = new EventSource('/api/changes');
  changes.onmessage = ({ data }: MessageEvent<string>) => {
    const { name } = JSON.parse(data) as Change;
    if (name === undefined) void refreshList();
    else if (name === shownName) void showChosen();
  };
  changes.onerror = () => say('The preview has stopped. This page will find it when it starts again.');
  changes.onopen = () => {
    say('');
    void listEffects().then(showNames).then(showChosen, (error: Error) => say(error.message));
  };
}

function animate(last: number): void {
  requestAnimationFrame(now => {
    animate(now);
    player.visible = framedFor !== undefined || now - chosenAt > MOST_WAIT_MS;
    transport.update(player.visible ? (now - last) / 1000 : 0);
    viewport.draw();
    const calls = viewport.drawCalls;
    byId('counts').textContent = `${player.particles.toLocaleString('en')} particles · ${calls} draw call${calls === 1 ? '' : 's'}`;
  });
}

function onSwitch(id: string, apply: (isOn: boolean) => void): void {
  const box = byId<HTMLInputElement>(id);
  box.addEventListener('change', () => apply(box.checked));
  apply(box.checked);
}

onSwitch('light', isOn => viewport.setLight(isOn));
onSwitch('sound', isOn => (player.volume = Number(isOn)));
byId('reset-view').addEventListener('click', () => viewport.resetView());
byId('save-view').addEventListener('click', () => void storeView());
canvas.addEventListener('keydown', event => {
  if (event.key !== ' ') return;
  event.preventDefault();
  transport.togglePause();
});
addEventListener('hashchange', () => void showChosen());
followChanges();
animate(performance.now());
