import campfire from './campfire.nebula';
import { show } from './show.js';

await show(campfire);
