// The thread behind fetch.ts.
import { workerData } from 'node:worker_threads';
import type { FetchChannel } from './fetch.js';
import { httpGet, type HttpRequest } from './http-get.js';

const { port, isAnswered } = workerData as FetchChannel;

async function answer(request: HttpRequest): Promise<void> {
  const { body, ...head } = await httpGet(request);
  port.postMessage(Buffer.concat([Buffer.from(`${JSON.stringify(head)}\n`), ...body]));
  Atomics.store(isAnswered, 0, 1);
  Atomics.notify(isAnswered, 0);
}

port.on('message', (request: HttpRequest) => void answer(request));
