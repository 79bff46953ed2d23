// Small apps, made beside the installed tarball and outside the checkout. scripts/test npm installs it.
import { spawn } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { transformSync } from 'esbuild';
import { expect, onTestFinished } from 'vitest';
import { CAMPFIRE, folderWith, ROOT, runTool, WEB, writeFiles } from '../../web/tests/support.mjs';

export const INSTALLED = realpathSync(join(ROOT, 'build-npm/installed'));
export const installed = name => join(INSTALLED, 'node_modules', name);

// Its mistake is at line 3, column 5.
export const BROKEN = '{\n  "emitters": [\n    oops\n  ]\n}';
export const CAMPFIRE_TEXT = readFileSync(CAMPFIRE, 'utf8');
export const CAMPFIRE_TEXTURES = [...new Set(CAMPFIRE_TEXT.match(/(?<=base64,)[^"]+/g))].map(text => Buffer.from(text, 'base64'));
// The example's player, which holds the step that the address names.
export const SHOW = transformSync(readFileSync(join(WEB, 'example/src/show.ts'), 'utf8'), { loader: 'ts' }).code;
export const page = (script, type = 'module') =>
  `<!doctype html><body style="margin: 0; overflow: hidden"><script type="${type}" src="${script}"></script>`;

export function createApp(files) {
  const root = mkdtempSync(join(INSTALLED, 'app é-'));
  onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
  return writeFiles(root, { 'package.json': '{"type": "module"}', ...files });
}

// The plugin must see the same Vite as the app, so it is copied next to it.
export function useVite(root, release) {
  mkdirSync(join(root, 'node_modules'), { recursive: true });
  symlinkSync(installed(release === 8 ? 'vite' : `vite${release}`), join(root, 'node_modules/vite'));
  cpSync(installed('nebula-particles'), join(root, 'node_modules/nebula-particles'), { recursive: true });
  return join(root, 'node_modules/vite/bin/vite.js');
}

// Starts Node.js, and stops it and its children at the end of the test.
export function start(cwd, ...args) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(VITEST|NODE_ENV$|TEST$)/.test(name));
  const env = { ...Object.fromEntries(inherited), NO_COLOR: '1', NEXT_TELEMETRY_DISABLED: '1', NEBULA_CACHE_DIR: join(cwd, '.fetched') };
  const child = spawn(process.execPath, args.map(String), { cwd, env, detached: true });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', text => (output += text));
  const ended = new Promise(done => child.on('close', done));
  onTestFinished(async () => {
    if (child.exitCode === null) process.kill(-child.pid, 'SIGKILL');
    await ended;
  });
  return { ended, output: () => stripVTControlCharacters(output) };
}

async function finish(cwd, args, succeeds) {
  const { ended, output } = start(cwd, ...args);
  expect(await ended === 0, output()).toBe(succeeds);
  return output();
}

// Each returns all that Node.js has printed.
export const run = (cwd, ...args) => finish(cwd, args, true);
export const runFailing = (cwd, ...args) => finish(cwd, args, false);

async function freePort() {
  const server = createServer();
  await new Promise(ready => server.listen(0, '127.0.0.1', ready));
  const { port } = server.address();
  await new Promise(closed => server.close(closed));
  return port;
}

// Starts a server that takes --port, and waits until it has printed its address.
export async function startServer(cwd, ...args) {
  const port = await freePort();
  const { output } = start(cwd, ...args, '--port', port);
  await expect.poll(output).toContain(`:${port}`);
  return { url: `http://127.0.0.1:${port}`, output };
}

export const countOf = (text, part) => text.split(part).length - 1;

// The textures that the native tool makes of an effect, sorted. Each must be a new one.
export function optimizedHashes(file, ...flags) {
  const [{ textures }] = JSON.parse(runTool('optimize', file, '-o', join(folderWith(), 'a.nebula'), '--json', ...flags)).files;
  for (const { before, after } of textures) expect(after.bytes).toBeLessThan(before.bytes);
  return textures.map(({ after }) => after.ref.slice('sha256:'.length)).sort();
}
