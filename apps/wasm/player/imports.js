// An Emscripten library, which only tells the linker what the page will give it: see apps/npm/src/player/core.ts.
// Any other function that is missing then fails the link.
const IMPORTS = [
  'take', 'next_argument', 'give_result', 'hash_begin', 'hash_update', 'hash_end', 'checksum', 'format_number', 'parse_number',
];

for (const name of IMPORTS) addToLibrary({ [`host_${name}`]: () => {} });
