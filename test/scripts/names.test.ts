import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { Sources } from '../../scripts/names/sources.ts';
import { usesInGuide } from '../../scripts/names/uses.ts';
import { Checkout } from '../../src/checkout/checkout.ts';
import { removeFolder, temporaryFolder } from '../support/files.ts';

const root = temporaryFolder();
afterAll(() => removeFolder(root));

function writeClass(packageName: string, name: string, methods: string[]) {
  const folder = join(root, 'src', packageName);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.st'), `Package { #name : '${packageName}' }\n`);
  const header = `Class { #name : '${name}', #superclass : 'nil', #category : '${packageName}' }`;
  writeFileSync(join(folder, `${name}.class.st`), [header, ...methods].join("\n\n{ #category : 'all' }\n"));
}

writeClass('Kernel', 'Class', ['Class >> new [\n]']);
writeClass('Kernel', 'Lamp', [
  'Lamp >> light [\n\t"self deprecated: \'not yet\'"\n]',
  "Lamp >> glow [\n\tself deprecated: 'Use light'\n]",
  'Lamp >> respondsTo: aSymbol [\n]',
]);
writeClass('Kernel', 'Door', ['Door >> open [\n]']);
writeClass('Kernel-Tests', 'LampTest', ['LampTest >> flicker [\n]']);
const checkout = new Checkout({ root, cacheDirectory: join(root, '.cache') });
await checkout.refresh();

test.each([
  ['Lamp new light', []],
  ['Torch new', ['missing Torch']],
  ['Lamp new open', ['missing Lamp>>open']],
  ['[ :any | any open; shine ]', ['missing shine']],
  ['[ :any | any flicker ]', ['missing flicker']],
  ['Lamp new glow', ['deprecated Lamp>>glow']],
  ['[ :any | any respondsTo: #shine. any shine. #Torch ]', []],
])('the check of names finds in %s: %j', (code, faults) => {
  const page = { name: 'page', title: '', text: `\`\`\`smalltalk\n${code} >>> nil\n\`\`\`` };

  const uses = usesInGuide(page, new Sources([checkout])).filter(({ verdict }) => verdict !== 'present');

  expect(uses.map(({ verdict, name }) => `${verdict} ${name}`)).toEqual(faults);
});
