import { describe, expect, test } from 'vitest';
import { expectCampfire, newPage, STEP } from '../../web/tests/browser.mjs';
import { hexOf, JPEG, pack, PNG, ref, writeFiles } from '../../web/tests/support.mjs';
import { BROKEN, CAMPFIRE_TEXT, countOf, createApp, INSTALLED, run, SHOW, startServer } from './apps.mjs';
import { NEXT } from './bundlers.mjs';
import { named, textOf, TRICKY_TEXT, withWarning } from './effects.mjs';

const listing = directive => `${directive}
  import '../fx/listed/data.json';
  import listed from '../fx/listed/a.json';
  import packed from '../fx/packed.nebula';
  import spark from '../fx/spark.json?nebula';
  export default function List() {
    return [spark, packed, listed].map(({ emitters: [{ id, initializers }] }) =>
      <img key={id} alt={encodeURIComponent(id)} src={initializers[0].properties.texture} />);
  }`;

const APP = {
  // One effect is read well after the others, when Turbopack has already looked into the cache.
  'late.cjs': `module.exports = source => new Promise(done => setTimeout(done, 4000, source));`,
  'fx/late.js': `export { default } from './fire.json?nebula';`,
  'next.config.js': `
    import nebula from 'nebula-particles/next';
    export default nebula({ include: ['fx/listed/*.json', '!**/data.json'] })({
      basePath: '/game', outputFileTracingRoot: ${JSON.stringify(INSTALLED)},
      turbopack: { rules: { 'late.js': { loaders: [import.meta.dirname + '/late.cjs'] } } },
    });`,
  'fx/fire.json': CAMPFIRE_TEXT,
  'fx/spark.json': textOf(named('spark', 'dot.png')),
  'fx/dot.png': PNG,
  'fx/packed.nebula': pack(named('packed', ref(JPEG)), JPEG),
  'fx/listed/a.json': textOf(withWarning(TRICKY_TEXT)),
  'fx/listed/data.json': '{"emitters": "not an effect"}',
  'show.js': SHOW,
  'parts/server.js': listing(''),
  'parts/client.js': listing('"use client";'),
  'app/layout.js': `export default ({ children }) => <html><body style={{ margin: 0, overflow: 'hidden' }}>{children}</body></html>;`,
  'app/list/page.js': `
    import Client from '../../parts/client.js';
    import Server from '../../parts/server.js';
    export default function Page() { return <><Server /><Client /></>; }`,
  'app/page.js': `"use client";
    import { useEffect } from 'react';
    import fire from '../fx/late.js';
    import { show } from '../show.js';
    export default function Page() { useEffect(() => void show(fire), []); return null; }`,
};

// The id of each effect, and the hash of its texture, as the server renders them.
async function listed(url) {
  const html = await (await fetch(`${url}/game/list`)).text();
  const images = [...html.matchAll(/<img alt="(.*?)" src="(.*?)"/g)];
  const fetched = async src => hexOf(Buffer.from(await (await fetch(new URL(src, url))).arrayBuffer()));
  return Promise.all(images.map(async ([, alt, src]) => [decodeURIComponent(alt), await fetched(src)]));
}

const onBothSides = (id, texture) =>
  Array(2).fill([[id, hexOf(texture)], ['packed', hexOf(JPEG)], [TRICKY_TEXT, hexOf(PNG)]]).flat();

describe.each(['--turbopack', '--webpack'])('next %s', flag => {
  test('builds a page that draws what nebula-step draws, and renders effects on the server', async () => {
    const root = createApp(APP);
    expect(countOf(await run(root, NEXT, 'build', flag), 'warning[drift-keys-ignored]')).toBe(1);
    const { url } = await startServer(root, NEXT, 'start', '--hostname', '127.0.0.1');
    await expect.poll(() => listed(url)).toEqual(onBothSides('spark', PNG));
    const tab = await newPage();
    await tab.goto(`${url}/game?step=${STEP}`);
    await expectCampfire(tab);
  });

  test('the dev server follows each save, and shows an error with its line', async () => {
    const root = createApp(APP);
    const { url, output } = await startServer(root, NEXT, 'dev', flag, '--hostname', '127.0.0.1');
    const printed = () => listed(url).then(output);
    await expect.poll(() => listed(url)).toEqual(onBothSides('spark', PNG));
    writeFiles(root, { 'fx/dot.png': JPEG });
    await expect.poll(() => listed(url)).toEqual(onBothSides('spark', JPEG));
    writeFiles(root, { 'fx/spark.json': BROKEN });
    await expect.poll(printed).toContain('spark.json:3:5: error[');
    writeFiles(root, { 'fx/spark.json': textOf(named('later', 'new.png')) });
    await expect.poll(printed).toContain('error[asset-missing]');
    writeFiles(root, { 'fx/new.png': PNG });
    await expect.poll(() => listed(url)).toEqual(onBothSides('later', PNG));
  });
});
