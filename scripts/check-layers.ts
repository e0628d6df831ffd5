// Fails where the imports disagree with the table of layers. It asks the compiler, so imports of types count too.
import { execSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { faultsOf, importsIn, layersIn } from './layers.ts';

const PAGE = 'docs/architecture.md';
const PROJECTS = ['.', 'src/console/page'];

const imports = PROJECTS.flatMap((project) =>
  importsIn(
    execSync(`tsc --project ${project} --listFilesOnly --explainFiles`, { encoding: 'utf8', maxBuffer: Infinity }),
  ),
);
if (!imports.some(({ importer }) => importer.startsWith('src/'))) throw new Error('tsc explained no import in src.');
const entries = readdirSync('src').filter((name) => !name.startsWith('.'));
const faults = faultsOf(layersIn(readFileSync(PAGE, 'utf8')), entries, imports);
if (faults.length > 0) {
  console.error([`The code disagrees with the layers in ${PAGE}:`, ...faults].join('\n  '));
  process.exitCode = 1;
}
