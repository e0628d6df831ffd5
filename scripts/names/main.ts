// Checks the classes and selectors that the bridge and the guide name against a Pharo's source, with no VM.
// Give it the Tonel folders of Pharo and of the projects that its image bundles, or the mount of an image.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Checkout } from '../../src/checkout/checkout.ts';
import { guidePages } from '../../src/guide/pages.ts';
import { installedPath } from '../../src/installation.ts';
import { count, groupBy, listSome } from '../../src/support/text.ts';
import { Sources } from './sources.ts';
import { usesInBridge, usesInGuide } from './uses.ts';

const cache = mkdtempSync(join(tmpdir(), 'pharo-agent-names-'));
process.on('exit', () => rmSync(cache, { recursive: true, force: true }));

function refuse(message: string): never {
  console.error(`${message}\nUsage: npm run check:names -- <Pharo's source folder> [<Iceberg's> …]`);
  process.exit(2);
}

async function open(root: string): Promise<Checkout> {
  const checkout = new Checkout({ root, cacheDirectory: mkdtempSync(join(cache, 'index-')) });
  await checkout.refresh();
  return checkout.packageNames().length > 0 ? checkout : refuse(`${root} holds no Tonel package.`);
}

const folders = process.argv.slice(2);
if (folders.length === 0) refuse('No folder was given.');
const bridge = await open(installedPath('bridge'));
const ours = [bridge, await open(installedPath('examples/shop'))];
const sources = new Sources([...ours, ...(await Promise.all(folders.map(open)))]);

const uses = [...usesInBridge(bridge, sources), ...guidePages().flatMap((page) => usesInGuide(page, sources))];
const faults = groupBy(
  uses.filter(({ verdict }) => verdict !== 'present'),
  ({ verdict, name }) => `${verdict} ${name}`,
);
for (const fault of [...faults.keys()].sort()) {
  console.log(`${fault}, in ${listSome([...new Set(faults.get(fault)?.map(({ place }) => place))], 3)}`);
}
console.log(
  `${count(new Set(uses.map(({ name }) => name)).size, 'name')} checked: ${faults.size} missing or deprecated.`,
);
process.exitCode = faults.size === 0 ? 0 : 1;
