// Writes docs/recorded/: the tour and the test suite as they ran on real Pharo, for readers who have none at hand.

import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join, relative, sep } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { describeMachine, describePharo } from '../bench/machine.ts';
import { markdownTable } from '../bench/table.ts';
import { installedPath } from '../src/installation.ts';
import { pharo, requirePharo } from '../test/support/pharo.ts';
import { Sandbox } from '../test/support/sandbox.ts';

interface SuiteReport {
  success: boolean;
  testResults: { name: string; message: string; assertionResults: { status: string; fullName: string }[] }[];
}

const root = installedPath('');

function describeCommit(): string {
  const git = (...args: string[]): string => execFileSync('git', args, { cwd: root, encoding: 'utf8' }).trim();
  const hasChanges = git('status', '--porcelain', '--', '.', ':!docs/recorded') !== '';
  return `\`${git('rev-parse', '--short=10', 'HEAD')}\`${hasChanges ? ', with uncommitted changes' : ''}`;
}

function writePage(name: string, title: string, provenance: string, body: string): void {
  const page = `# ${title}\n\n${provenance}\n\n${body}\n`;
  const localPaths = [root, tmpdir(), homedir(), ...(pharo ? [pharo.vm, pharo.image].map(dirname) : [])];
  const leaked = localPaths.find((path) => path.length > 1 && page.includes(join(path, sep)));
  if (leaked) throw new Error(`${name} was not written, because it would hold this machine's path ${leaked}.`);
  mkdirSync(join(root, 'docs/recorded'), { recursive: true });
  writeFileSync(join(root, 'docs/recorded', name), page);
  console.log(`Wrote docs/recorded/${name}`);
}

function playTour(): string {
  const { status, stdout, stderr } = spawnSync(process.execPath, ['--import', 'tsx', 'scripts/tour/main.ts'], {
    cwd: root,
    encoding: 'utf8',
  });
  if (status !== 0 || stdout.includes('were left out')) throw new Error(`The tour did not finish:\n${stdout}${stderr}`);
  const plain = stripVTControlCharacters(stdout);
  const shown = plain
    .replaceAll(/^ {2}cd "(.*).shop"$/m.exec(plain)?.[1] as string, '<a temporary folder>')
    .replaceAll(join(root, sep), `<this clone>${sep}`);
  return `\`\`\`text\n${shown.trim().replace(/ +$/gm, '')}\n\`\`\``;
}

function runSuite(reportFile: string): SuiteReport {
  const reporters = ['--reporter=dot', '--reporter=json', `--outputFile.json=${reportFile}`];
  spawnSync(process.execPath, ['node_modules/vitest/vitest.mjs', 'run', ...reporters], { cwd: root, stdio: 'inherit' });
  return JSON.parse(readFileSync(reportFile, 'utf8'));
}

function renderSuite({ success, testResults }: SuiteReport, seconds: number): string {
  const files = testResults
    .map((file) => ({ ...file, name: relative(root, file.name).replaceAll(sep, '/') }))
    .sort((a, b) => a.name.localeCompare(b.name));
  const counts = (tests: { status: string }[]): string[] => {
    const [passed, failed] = ['passed', 'failed'].map(
      (status) => tests.filter((each) => each.status === status).length,
    );
    return [passed, failed, tests.length - Number(passed) - Number(failed)].map(String);
  };
  const [passed, failed, skipped] = counts(files.flatMap(({ assertionResults }) => assertionResults));
  const others = files.flatMap(({ name, message, assertionResults }) => [
    ...(message ? [`- failed outside a test: ${name}`] : []),
    ...assertionResults.flatMap(({ status, fullName }) => (status === 'passed' ? [] : `- ${status}: ${fullName}`)),
  ]);
  const rows = files.map(({ name, assertionResults }) => [`\`${name}\``, ...counts(assertionResults)]);
  return [
    `The suite ${success ? 'passed' : '**failed**'} in ${seconds} s: ${passed} tests passed, ${failed} failed and ${skipped} were skipped.`,
    others.join('\n'),
    markdownTable(['File', 'Passed', 'Failed', 'Skipped'], rows),
  ]
    .filter(Boolean)
    .join('\n\n');
}

requirePharo();

const provenance = [
  'This page is a recording, written by `npm run record`. Do not edit it.\n',
  `- Commit: ${describeCommit()}`,
  `- Pharo: ${await describePharo()}`,
  `- Machine: ${describeMachine()}`,
].join('\n');

writePage('tour.md', 'The tour, recorded', provenance, playTour());

const scratch = await Sandbox.create({ project: null });
try {
  const start = performance.now();
  const report = runSuite(join(scratch.directory, 'report.json'));
  const seconds = Math.round((performance.now() - start) / 1000);
  writePage('live-suite.md', 'The test suite on real Pharo, recorded', provenance, renderSuite(report, seconds));
  process.exitCode = report.success ? 0 : 1;
} finally {
  await scratch.dispose();
}
