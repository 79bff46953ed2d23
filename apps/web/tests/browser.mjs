import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, expect, onTestFinished } from 'vitest';
import { frameName, launchChromium } from '../../../tests/parity/browser-renderer.mjs';
import { isAlike, measure } from '../../../tests/parity/likeness.mjs';
import { readPng } from '../../../tests/parity/support.mjs';
import { CAMPFIRE, folderWith, runTool } from './support.mjs';

export const STEP = 60;
const [WIDTH, HEIGHT] = [320, 240];

const browser = await launchChromium();
afterAll(() => browser.close());

// A page with storage of its own, in which any uncaught error fails the test.
export async function newPage() {
  const page = await browser.newPage({ viewport: { width: WIDTH, height: HEIGHT } });
  const errors = [];
  page.setDefaultTimeout(90_000);
  page.on('pageerror', error => errors.push(error.message));
  onTestFinished(async () => {
    // Closing a page that is being reloaded may never finish. It then goes when the browser does.
    await Promise.race([page.close().catch(() => {}), sleep(10_000, undefined, { ref: false })]);
    expect(errors).toEqual([]);
  });
  return page;
}

// Compares what the example's show() put on the screen with nebula-step's picture from the same camera.
export async function expectCampfire(page) {
  const folder = folderWith();
  runTool('step', CAMPFIRE, '--png', folder, '--at', STEP, '--size', `${WIDTH}x${HEIGHT}`, '--camera=0,40,150', '--look-at=0,40,0');
  await page.waitForSelector('canvas');
  const likeness = measure(readPng(readFileSync(join(folder, frameName(STEP)))), readPng(await page.screenshot()), '#000000');
  expect(likeness.lit).toBeGreaterThan(1000);
  expect(likeness).toSatisfy(isAlike);
}
