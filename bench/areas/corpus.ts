import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type MethodDefinition, methodName } from '../../src/code/definition.ts';
import { readTonel, type TonelFile } from '../../src/smalltalk/tonel/reader.ts';
import { spliceTonel } from '../../src/smalltalk/tonel/splicer.ts';
import { defineArea } from '../area.ts';
import { CORPUS } from '../fixtures.ts';
import { tonelFilesIn } from '../floors/file-tree.ts';

const SELECTOR = 'detect:ifNone:';

const number = (value: number): string => value.toLocaleString('en-US');

function write(file: TonelFile, methods: MethodDefinition[]): string {
  return spliceTonel(file, { methods: new Map(methods.map((method) => [methodName(method), method])) });
}

/** An unchanged method is skipped by the writer, so each is also changed and then written as it was. */
function survivesWriting(file: TonelFile, packageName: string): boolean {
  const methods = file.methods.map(({ definition }) => definition);
  const changed = write(
    file,
    methods.map((method) => ({ ...method, source: `${method.source} "changed"` })),
  );
  return write(file, methods) === file.text && write(readTonel(changed, packageName), methods) === file.text;
}

export const corpus = defineArea({
  needs: ['corpus'],
  rows: {
    parses: ["Parse Pharo's own source", 'every file; 93,519 methods'],
    senders: [`Methods there that send \`${SELECTOR}\``, '253'],
    bytes: ['Write every method back: unchanged, and after a change', 'no byte changed'],
  },
  async measure(fixtures) {
    const paths = tonelFilesIn(join(CORPUS as string, 'src'));
    const counts = { broken: 0, methods: 0, textHits: 0, altered: 0 };
    for (const path of paths) {
      const packageName = basename(dirname(path));
      const file = readTonel(readFileSync(path, 'utf8'), packageName);
      if (file.problems.some(({ severity }) => severity === 'error')) counts.broken++;
      else if (file.methods.length > 0 && !survivesWriting(file, packageName)) counts.altered++;
      counts.methods += file.methods.length;
      counts.textHits += file.methods.filter(({ definition }) => definition.source.includes(SELECTOR)).length;
    }
    const sandbox = await fixtures.sandbox({ project: null });
    const { stdout } = await sandbox.run(['search', SELECTOR, '--kind', 'senders', '--json'], { cwd: CORPUS });
    const senders: number = JSON.parse(stdout).found.total;
    return {
      parses: {
        result: `${number(paths.length - counts.broken)} of ${number(paths.length)} files; ${number(counts.methods)} methods`,
        isMet: counts.broken === 0 && counts.methods === 93_519,
      },
      senders: { result: number(senders), floor: `a text search finds ${counts.textHits}`, isMet: senders === 253 },
      bytes: { result: `${counts.altered} files differ`, isMet: counts.altered === 0 },
    };
  },
});
