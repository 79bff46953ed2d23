// Runs before the module starts.
Module['host'] = Module['createHost'](() => wasmMemory.buffer);
