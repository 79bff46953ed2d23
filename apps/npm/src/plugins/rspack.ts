import { createRspackPlugin } from 'unplugin';
import { ownOptions, type Options } from './options.js';
import { addRules, type Compiler } from './rules.js';

export type { Options };

const plugin = createRspackPlugin<Options>(options => ({
  name: 'nebula',
  rspack: (compiler: Compiler) => addRules(compiler, options),
}));

/** Makes `import fire from './fire.json?nebula'` give an effect for the player, or for stock three-nebula. */
export default function nebula(options: Options = {}): { apply(compiler: Compiler): void } {
  return plugin(ownOptions(options)) as { apply(compiler: Compiler): void };
}

// What require() gives.
export { nebula as 'module.exports' };
