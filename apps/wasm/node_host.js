// Runs before the module starts, and again in each of its threads, which need a host of their own.
Module['host'] = require('./node-host.cjs').createHost(() => wasmMemory.buffer);
