// One request with its redirects, as libhost/http/connection.hpp describes it. Retries, caching and every judgement
// of the reply are the C++'s. fetch() would not do: it takes no proxy, and hides whether a reply was cut off.
import { subscribe } from 'node:diagnostics_channel';
import { readFileSync } from 'node:fs';
import { unescape } from 'node:querystring';
import { pipeline, type Readable, type Transform } from 'node:stream';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import { EnvHttpProxyAgent, request as send, type Dispatcher } from 'undici';
import { codeOf } from './errors.js';

export interface HttpRequest {
  url: string;
  etag: string;
  lastModified: string;
  timeout: number;
  connectTimeout: number;
  mostRedirects: number;
  mostBytes: number;
}

type Fault = 'none' | 'too-large' | 'too-many-redirects' | 'redirected-away' | 'timed-out' | 'passing' | 'lasting';
type Reply = Dispatcher.ResponseData;

class HttpExchange {
  fault: Fault = 'none';
  message = '';
  status = 0;
  reachedServer = false;
  isFramed = false;
  retryAfter = 0;
  lastUrl = '';
  etag = '';
  lastModified = '';
  body: Buffer[] = [];
}

const REDIRECTS = [301, 302, 303, 307, 308];
const DECODERS = new Map<string, () => Transform>([
  ['gzip', createUnzip], ['deflate', createUnzip], ['br', createBrotliDecompress]]);
const PASSING_CODES = ['EAI_AGAIN', 'ECONNABORTED', 'ECONNREFUSED', 'ECONNRESET', 'EHOSTUNREACH', 'ENETUNREACH',
  'ENOTFOUND', 'EPIPE', 'UND_ERR_SOCKET', 'UND_ERR_RES_CONTENT_LENGTH_MISMATCH', 'HPE_INVALID_EOF_STATE'];
const TIMEOUT_CODES = ['ETIMEDOUT', 'UND_ERR_CONNECT_TIMEOUT'];
const LONGEST_RETRY_SECONDS = 86_400;

// A thread makes one request at a time.
let exchange = new HttpExchange();
let agent: Dispatcher | undefined;
subscribe('undici:client:sendHeaders', () => (exchange.reachedServer = true));

function createAgent({ connectTimeout }: HttpRequest): Dispatcher {
  const { SSL_CERT_FILE } = process.env;
  // TCP's keep-alive probes do nothing within a request's time, and wine refuses them.
  const tls = { timeout: connectTimeout, keepAlive: false, ...(SSL_CERT_FILE && { ca: readFileSync(SSL_CERT_FILE) }) };
  return new EnvHttpProxyAgent({ connect: tls, requestTls: tls, proxyTunnel: false, headersTimeout: 0, bodyTimeout: 0 });
}

function headersFor(url: URL, { etag, lastModified }: HttpRequest): Record<string, string> {
  const credentials = Buffer.from(unescape(`${url.username}:${url.password}`)).toString('base64');
  return {
    'user-agent': 'nebula',
    accept: '*/*',
    'accept-encoding': [...DECODERS.keys()].join(', '),
    ...((url.username || url.password) && { authorization: `Basic ${credentials}` }),
    ...(etag && { 'if-none-match': etag }),
    ...(lastModified && { 'if-modified-since': lastModified }),
  };
}

const header = (reply: Reply, name: string) => [reply.headers[name] ?? ''].flat().at(-1)!;

function noteHeaders(reply: Reply): void {
  const retry = header(reply, 'retry-after');
  const seconds = /^\d+$/.test(retry) ? Number(retry) : (Date.parse(retry) - Date.now()) / 1000;
  exchange.status = reply.statusCode;
  exchange.retryAfter = Math.min(Math.max(Math.ceil(seconds) || 0, 0), LONGEST_RETRY_SECONDS);
  exchange.isFramed = 'content-length' in reply.headers || 'transfer-encoding' in reply.headers;
  exchange.etag = header(reply, 'etag');
  exchange.lastModified = header(reply, 'last-modified');
}

// The declared length may be absent, false, or that of compressed bytes.
async function readBody(reply: Reply, mostBytes: number): Promise<Fault> {
  if (Number(header(reply, 'content-length')) > mostBytes) return 'too-large';
  const decoder = DECODERS.get(header(reply, 'content-encoding').toLowerCase());
  const body: Readable = decoder ? pipeline(reply.body, decoder(), () => {}) : reply.body;
  let size = 0;
  for await (const chunk of body as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > mostBytes) return 'too-large';
    exchange.body.push(chunk);
  }
  return 'none';
}

async function follow(request: HttpRequest, signal: AbortSignal): Promise<Fault> {
  let url = new URL(request.url);
  const protocols = ['https:', url.protocol];
  for (let redirects = 0; redirects <= request.mostRedirects; redirects++) {
    if (!protocols.includes(url.protocol)) return 'redirected-away';
    const dispatcher = agent ??= createAgent(request);
    const reply = await send(url, { dispatcher, headers: headersFor(url, request), signal });
    exchange.lastUrl = url.href;
    noteHeaders(reply);
    try {
      const location = REDIRECTS.includes(reply.statusCode) && header(reply, 'location');
      if (!location) return reply.statusCode === 200 ? await readBody(reply, request.mostBytes) : 'none';
      url = new URL(location, url);
    } finally {
      reply.body.on('error', () => {}).destroy();
    }
  }
  return 'too-many-redirects';
}

// A passing fault is worth another attempt, and a lasting one is not.
function faultFor(code: string): Fault {
  if (TIMEOUT_CODES.includes(code)) return 'timed-out';
  return PASSING_CODES.includes(code) ? 'passing' : 'lasting';
}

export async function httpGet(request: HttpRequest): Promise<HttpExchange> {
  const signal = AbortSignal.timeout(request.timeout);
  exchange = new HttpExchange();
  try {
    exchange.fault = await follow(request, signal);
  } catch (error) {
    exchange.fault = signal.aborted ? 'timed-out' : faultFor(codeOf(error) ?? '');
    exchange.message = (error as Error).message || String(codeOf(error));
  }
  return exchange;
}
