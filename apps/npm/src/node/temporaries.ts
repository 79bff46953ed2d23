// Files that a tool has begun and not yet put in place. Node.js cannot make one that vanishes with its process, so
// each thread announces its own, and the main thread removes them when the tool is interrupted.
import { rmSync } from 'node:fs';
import {
  BroadcastChannel, getEnvironmentData, receiveMessageOnPort, setEnvironmentData, type MessagePort,
} from 'node:worker_threads';

const NAME = 'nebula-temporaries';

// Is held while a file is made and announced, and for good once the removal starts.
const lock = (getEnvironmentData(NAME) as Int32Array | undefined) ?? new Int32Array(new SharedArrayBuffer(4));
let sender: BroadcastChannel | undefined;

function acquire(mostMilliseconds: number): void {
  while (Atomics.compareExchange(lock, 0, 0, 1) !== 0) {
    if (Atomics.wait(lock, 0, 1, mostMilliseconds) === 'timed-out') return;
  }
}

/** Makes a temporary file or folder. `make` calls `announce` with its path. */
export function makeTemporary<Result>(make: (announce: (path: Buffer | string) => void) => Result): Result {
  const channel = sender ??= new BroadcastChannel(NAME).unref();
  acquire(Infinity);
  try {
    return make(path => channel.postMessage(Buffer.from(path).toString('latin1')));
  } finally {
    Atomics.store(lock, 0, 0);
    Atomics.notify(lock, 0);
  }
}

/** Call this before any thread starts. It returns the function that removes what is left. */
export function trackTemporaries(): () => void {
  setEnvironmentData(NAME, lock);
  const receiver = new BroadcastChannel(NAME).unref() as unknown as MessagePort;
  return () => {
    // The main thread may itself have been stopped while it held the lock.
    acquire(1000);
    for (let next; (next = receiveMessageOnPort(receiver));) {
      rmSync(Buffer.from(next.message as string, 'latin1'), { recursive: true, force: true });
    }
  };
}
