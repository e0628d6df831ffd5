import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { factsOf } from '../../../src/smalltalk/syntax/facts.ts';
import { parseMethod, tryParse } from '../../../src/smalltalk/syntax/parser.ts';
import { SmalltalkSyntaxError } from '../../../src/smalltalk/syntax/syntax-error.ts';
import type { Sandbox } from '../../support/sandbox.ts';
import { quoted } from '../../support/smalltalk.ts';

const BATCH = 10_000;
const REFUSED = 'refused';

/** A reading is the method's selector and then its sends, sorted; or else a refusal. */
export interface Disagreement {
  source: string;
  ours: string;
  pharos: string;
}

/**
 * Pharo's parser leaves a bare `@` for the next pass to refuse, and raises an error for a few other faults.
 * Its walk meets a cascade's receiver once for each message.
 */
const READ_EACH = `| parser |
parser := Smalltalk compiler parserClass.
input collect: [ :source |
  [ | method |
    method := parser parseFaultyMethod: source.
    (method isFaulty or: [ method allChildren anySatisfy: [ :each | each isAnnotationMark ] ])
      ifFalse: [ { method selector } , (method sendNodes asIdentitySet collect: [ :each | each selector ] as: Array) ] ]
    on: Error do: [ nil ] ]`;

/** Runs Smalltalk on data that is too large for a call and its answer. */
async function throughFiles(sandbox: Sandbox, code: string, input: unknown) {
  const path = join(sandbox.directory, 'exchange.json');
  writeFileSync(path, JSON.stringify(input));
  await sandbox.must(
    'evaluate',
    `| file output |
    file := ${quoted(path)} asFileReference.
    output := [ :input | ${code} ] value: (STONJSON fromString: file contents).
    file delete; writeStreamDo: [ :stream | STONJSON put: output onStream: stream ].
    nil`,
    '--timeout=900',
  );
  return JSON.parse(readFileSync(path, 'utf8'));
}

/** The source of every method in the image, or of one in `stride`. */
export function sourcesInImage(sandbox: Sandbox, stride = 1): Promise<string[]> {
  const code = `| methods |
    methods := ((Smalltalk allClassesAndTraits sorted: #name ascending) flatCollect: [ :each | { each. each classSide } ])
      flatCollect: [ :each | each localMethods sorted: #selector ascending ].
    (1 to: methods size by: input) collect: [ :index | (methods at: index) sourceCode ]`;
  return throughFiles(sandbox, code, stride);
}

export async function compareParsers(sandbox: Sandbox, sources: string[]) {
  const disagreements: Disagreement[] = [];
  let refused = 0;
  for (let start = 0; start < sources.length; start += BATCH) {
    const batch = sources.slice(start, start + BATCH);
    const readings: (string[] | null)[] = await throughFiles(sandbox, READ_EACH, batch);
    batch.forEach((source, index) => {
      const [ours, pharos] = [ourReading(source), readings[index]].map(printed);
      if (pharos === REFUSED) refused++;
      if (ours !== pharos) disagreements.push({ source, ours, pharos });
    });
  }
  return { refused, disagreements };
}

function ourReading(source: string): string[] | null {
  const method = tryParse(() => parseMethod(source));
  if (method instanceof SmalltalkSyntaxError) return null;
  return [method.selector, ...factsOf(method).sends.map(({ name }) => name)];
}

function printed(reading: string[] | null): string {
  return reading ? `${reading[0]} sends ${reading.slice(1).sort().join(' ')}` : REFUSED;
}
