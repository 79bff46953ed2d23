// An Emscripten library. It forwards each import of libhost/wasm/host.hpp and libhost/node/host.hpp to the
// function of the same name, in camel case, on Module.host.
const IMPORTS = [
  'take', 'next_argument', 'give_result', 'core_count', 'hash_begin', 'hash_update', 'hash_end',
  'crc32', 'error', 'is_windows', 'process_id', 'environment', 'spawn', 'fetch',
  'open', 'close', 'read', 'write', 'sync', 'is_terminal', 'set_mode', 'set_owner', 'file_status', 'path_status',
  'working_folder', 'real_path', 'read_link', 'list', 'make_folder', 'make_temporary_folder', 'remove_file',
  'remove_folder', 'rename', 'link', 'fold_name',
];

for (const name of IMPORTS) {
  const method = name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  addToLibrary({ [`host_${name}`]: `(...args) => Module['host'].${method}(...args)` });
}
