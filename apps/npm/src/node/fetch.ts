// The C++ waits for each request, and Node.js has no blocking socket, so a worker makes the request.
import { join } from 'node:path';
import { MessageChannel, receiveMessageOnPort, Worker, type MessagePort } from 'node:worker_threads';
import { systemError } from './errors.js';
import type { HttpRequest } from './http-get.js';

export interface FetchChannel {
  port: MessagePort;
  /** Becomes 1 when the reply has been posted. */
  isAnswered: Int32Array;
}

// The worker keeps to the request's own timeout. This ends the wait for one that has failed to start.
const GRACE_MS = 30_000;
let channel: FetchChannel | undefined;

function startWorker(): FetchChannel {
  const { port1, port2 } = new MessageChannel();
  const isAnswered = new Int32Array(new SharedArrayBuffer(4));
  const workerData: FetchChannel = { port: port2, isAnswered };
  new Worker(join(import.meta.dirname, 'fetch-worker.cjs'), { workerData, transferList: [port2], execArgv: [] }).unref();
  return { port: port1, isAnswered };
}

/** Returns a line of JSON, and then the body. */
export function fetchBlocking(request: HttpRequest): Uint8Array {
  const { port, isAnswered } = channel ??= startWorker();
  Atomics.store(isAnswered, 0, 0);
  port.postMessage(request);
  if (Atomics.wait(isAnswered, 0, 0, request.timeout + GRACE_MS) === 'timed-out') {
    channel = undefined;
    throw systemError('EIO');
  }
  return receiveMessageOnPort(port)!.message as Uint8Array;
}
