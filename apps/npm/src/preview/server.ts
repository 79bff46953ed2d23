// Serves the page, the effects of a library and their assets, and nothing else.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json as readJson } from 'node:stream/consumers';
import { failure, NebulaError } from '../diagnostics.js';
import type { Library } from './library.js';

const LOOPBACK = '127.0.0.1';
const POLL_MS = 150;
const LONGEST_BODY = 4096;

const HEADERS = {
  'cache-control': 'no-store',
  'content-security-policy':
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src blob: data:; frame-ancestors 'none'; base-uri 'none'",
  'cross-origin-resource-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
};

const PAGE_FILES = new Map([
  ['/', ['index.html', 'text/html; charset=utf-8']],
  ['/page.js', ['page.js', 'text/javascript']],
  ['/page.css', ['page.css', 'text/css']],
]);

interface Reply {
  status: number;
  type: string;
  body: string | Uint8Array;
}

const asJson = (value: unknown): Reply => ({ status: 200, type: 'application/json', body: JSON.stringify(value) });
const refusal = (status: number, body: string): Reply => ({ status, type: 'text/plain; charset=utf-8', body });

// Another site could reach this port from the user's browser: directly, or by pointing its own name at loopback.
function isFromOwnPage({ headers, socket }: IncomingMessage): boolean {
  const hosts = [LOOPBACK, 'localhost'].map(name => new URL(`http://${name}:${socket.localPort}`).host);
  return hosts.includes(headers.host ?? '')
    && [undefined, `http://${headers.host}`].includes(headers.origin)
    && [undefined, 'none', 'same-origin'].includes(headers['sec-fetch-site']);
}

interface Question {
  library: Library;
  name: string;
  request: IncomingMessage;
  /** Tells when the page no longer waits. */
  signal: AbortSignal;
}

async function saveCamera({ library, name, request }: Question): Promise<Reply> {
  const isSmallJson = request.headers['content-type'] === 'application/json' && Number(request.headers['content-length']) <= LONGEST_BODY;
  const camera = isSmallJson ? await readJson(request).catch(() => undefined) : undefined;
  return camera ? asJson(await library.saveCamera(name, camera)) : refusal(400, 'the camera must come as JSON');
}

const ABOUT_AN_EFFECT = new Map<string, (question: Question) => Promise<Reply>>([
  ['GET /api/effect', async ({ library, name }) => asJson(await library.read(name))],
  ['GET /api/study', async ({ library, name, signal }) => asJson(await library.study(name, signal))],
  ['GET /api/findings', async ({ library, name, signal }) => asJson(await library.findings(name, signal))],
  ['POST /api/camera', saveCamera],
]);

async function answer(library: Library, request: IncomingMessage, signal: AbortSignal): Promise<Reply> {
  const { pathname, searchParams } = new URL(request.url!, 'http://host');
  const name = searchParams.get('name') ?? '';
  const describe = ABOUT_AN_EFFECT.get(`${request.method} ${pathname}`);
  if (describe) return library.has(name) ? describe({ library, name, request, signal }) : refusal(404, `there is no effect ${name}`);
  if (request.method !== 'GET') return refusal(405, 'this method is not allowed');
  if (pathname === '/api/effects') return asJson(await library.names());

  const [file, type] = PAGE_FILES.get(pathname) ?? [];
  if (file && type) return { status: 200, type, body: readFileSync(join(import.meta.dirname, 'preview', file)) };
  // Never as what it is, since an SVG could run a script.
  const asset = library.asset(pathname.slice(1));
  return asset ? { status: 200, type: 'application/octet-stream', body: asset } : refusal(404, 'there is no such file');
}

function describeFailure(error: unknown): Reply {
  if (error instanceof NebulaError) return refusal(422, error.message);
  if ((error as Error).name !== 'AbortError') console.error('nebula: error[internal-error]:', error);
  return refusal(500, 'the preview has failed: see its terminal');
}

// Tells each open page of each change, as server-sent events.
class Announcer {
  readonly #pages = new Set<ServerResponse>();

  constructor(library: Library) {
    setInterval(() => {
      for (const change of this.#pages.size > 0 ? library.changes() : []) {
        for (const page of this.#pages) page.write(`data: ${JSON.stringify(change)}\n\n`);
      }
    }, POLL_MS).unref();
  }

  add(page: ServerResponse): void {
    page.writeHead(200, { ...HEADERS, 'content-type': 'text/event-stream' }).write('retry: 1000\n\n');
    this.#pages.add(page.on('close', () => this.#pages.delete(page)));
  }
}

async function listen(server: Server, [port, ...others]: number[]): Promise<void> {
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    if (others.length > 0) return listen(server, others);
    throw failure('usage', `the port ${port} cannot be used: ${(error as Error).message}`, 'choose another with --port');
  }
}

/** Listens on the first of `ports` that is free. */
export async function startServer(library: Library, ports: number[]): Promise<{ server: Server; url: string }> {
  const announcer = new Announcer(library);
  const server = createServer((request, response) => {
    const send = ({ status, type, body }: Reply) => response.writeHead(status, { ...HEADERS, 'content-type': type }).end(body);
    const waiting = new AbortController();
    response.on('close', () => waiting.abort());
    if (!isFromOwnPage(request)) send(refusal(403, 'the preview answers only its own page, on localhost'));
    else if (request.url === '/api/changes') announcer.add(response);
    else void answer(library, request, waiting.signal).catch(describeFailure).then(send);
  });
  await listen(server, ports);
  return { server, url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/` };
}
