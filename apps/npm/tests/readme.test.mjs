import { copyFileSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { readPng } from '../../../tests/parity/support.mjs';
import { newPage } from '../../web/tests/browser.mjs';
import { folderWith, ROOT } from '../../web/tests/support.mjs';
import { CAMPFIRE_TEXT, installed, startServer } from './apps.mjs';

const [setUp, tools] = [...readFileSync(join(ROOT, 'README.md'), 'utf8').matchAll(/^```sh\n(.*?)^```/gms)].map(match => match[1]);
const editorsExport = text => JSON.stringify({ headerState: { projectName: 'fire' }, particleSystemState: JSON.parse(text) });

// How much of the page is nearly of one colour: 0 is red, and 2 is blue.
async function pixelsOf(tab, channel) {
  const { data } = readPng(await tab.screenshot());
  return data.filter((level, index) => index % 4 === channel && level > data[index + 2 - 2 * channel] + 60).length;
}

test("the README's commands go from an editor's export to a running page", async () => {
  const root = folderWith({ 'fire.json': editorsExport(CAMPFIRE_TEXT) });
  const tarball = readdirSync(join(ROOT, 'build')).find(name => name.endsWith('.tgz'));
  copyFileSync(join(ROOT, 'build', tarball), join(root, tarball));
  const shell = script => execFileSync('bash', ['-ec', script], { cwd: root, env: { ...process.env, npm_config_prefer_offline: 'true' } });
  // A new release of someone else's package must not fail this test.
  const pinned = name => `${name}@${JSON.parse(readFileSync(installed(`${name}/package.json`))).version}`;
  shell(setUp.replace(/^npx vite.*/m, '').replace('three vite', names => names.split(' ').map(pinned).join(' ')));

  const { url } = await startServer(root, 'node_modules/vite/bin/vite.js', '--host', '127.0.0.1');
  const tab = await newPage();
  await tab.goto(url);
  await expect.poll(() => pixelsOf(tab, 0)).toBeGreaterThan(300);
  writeFileSync(join(root, 'fire.json'), editorsExport(CAMPFIRE_TEXT.replace(/"#[0-9a-f]{6}"/gi, '"#0000ff"')));
  await expect.poll(() => pixelsOf(tab, 2)).toBeGreaterThan(300);
  await tab.goto('about:blank');

  shell(tools.replaceAll('npx nebula', 'npx --no -- nebula').replace('--check', '--check || test $? = 4'));
  expect(readdirSync(root)).toEqual(expect.arrayContaining(['fire.nebula', 'fire.embed.json', 'fire.png', 'nebula.baseline.json']));
});
