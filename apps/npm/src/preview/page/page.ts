// The preview's page. It shows the chosen effect, and shows it anew when it is saved.
import { Player, type Effect } from '../../player/three.js';
import type { Change, Reading } from '../protocol.js';
import { listEffects, readEffect, saveCamera, studyEffect, verifyEffect } from './api.js';
import { hideError, showEmitters, showError, showFindings, showSizes } from './details.js';
import { byId } from './dom.js';
import { chosenName, showNames } from './list.js';
import { Transport } from './transport.js';
import { Viewport } from './viewport.js';

const say = (text: string) => (byId('status').textContent = text);

const canvas = byId<HTMLCanvasElement>('canvas');
const viewport = new Viewport(canvas);
const player = await Player.create({ onError: error => showError('The run has failed', error.message) });
const transport = new Transport(player);
viewport.scene.add(player);
player.focus = viewport.focus;

let shownName: string | undefined;
let isFramed = false;
// Each showing overtakes those before it.
let showings = 0;

function choose(name: string): void {
  shownName = name;
  isFramed = false;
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

async function show(name: string, isCurrent: () => boolean): Promise<void> {
  const reading = await readEffect(name);
  const effect = await load(reading);
  if (!isCurrent()) return effect.dispose();
  transport.play(effect, transport.time);
  hideError();
  showSizes(reading);

  const study = await studyEffect(name);
  if (!isCurrent()) return;
  if (!isFramed) viewport.setView(study.camera, study.isFlat ?? false);
  isFramed = true;
  transport.seconds = study.seconds ?? transport.seconds;
  showEmitters(effect.emitters, study.peaks ?? {}, transport);

  const findings = await verifyEffect(name);
  if (isCurrent()) showFindings(findings);
}

async function showChosen(): Promise<void> {
  const name = chosenName();
  if (name === undefined) return void (byId('title').textContent = 'No effect');
  if (name !== shownName) choose(name);
  const mine = ++showings;
  await show(name, () => mine === showings).catch((error: Error) => {
    if (mine !== showings) return;
    showError(transport.effect ? 'This save cannot be played. The last good one plays on' : 'This effect cannot be played', error.message);
    if (!transport.effect) byId('findings').replaceChildren();
  });
}

async function refreshList(): Promise<void> {
  await listEffects().then(showNames, (error: Error) => say(error.message));
  if (!transport.effect) await showChosen();
}

async function storeView(): Promise<void> {
  if (shownName === undefined || !isFramed) return;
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
    // Until the camera is known the effect waits, so that its start is seen.
    transport.update(isFramed ? Math.max(now - last, 0) / 1000 : 0);
    player.visible = isFramed;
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
