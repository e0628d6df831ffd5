import { expect, test } from 'vitest';
import { parseSton } from '../../src/smalltalk/ston/ston.ts';
import { factsOf } from '../../src/smalltalk/syntax/facts.ts';
import { parseMethod, tryParse } from '../../src/smalltalk/syntax/parser.ts';
import { SmalltalkSyntaxError } from '../../src/smalltalk/syntax/syntax-error.ts';
import { readTonel } from '../../src/smalltalk/tonel/reader.ts';
import { parseSnippet } from '../../src/smalltalk/tonel/snippet.ts';

// Random damage never makes a long run of one thing, which is what overflows a stack or takes quadratic time.

const HEADER = "Class { #name : 'A', #superclass : 'Object', #package : 'P' }\n";

function faultsOf(parse: () => unknown) {
  const result = tryParse(parse);
  return result instanceof SmalltalkSyntaxError ? [result] : [];
}

const READERS = {
  method: (text) => faultsOf(() => factsOf(parseMethod(text))),
  ston: (text) => faultsOf(() => parseSton(text)),
  snippet: (text) => faultsOf(() => parseSnippet(text)),
  tonel: (text) => readTonel(text, 'P').problems,
};

/** The run goes in place of the ellipsis. */
const FRAMES = {
  method: ['m …', 'm ^ a …', 'm #(…', 'm 1…', 'm <a: …'],
  ston: ['…', '[…', "'…", '#…'],
  snippet: ['…', 'A…', 'A >> m [ …', 'Class { #…'],
  tonel: ['…', `${HEADER}…`, `${HEADER}A…`, `${HEADER}A >> m [ …`, HEADER.replace("'A'", "'…'")],
};
const PLACES = Object.entries(FRAMES).flatMap(([reader, frames]) => frames.map((frame) => [reader, frame]));

function expectPlacedFaults(reader: string, frame: string, unit: string, length: number) {
  // A letter beyond Latin-1 makes the engine take its slower way through the whole text.
  const text = frame.replace('…', () => `${unit.repeat(length / unit.length)}ж`);
  const strays = READERS[reader](text).filter(({ offset }) => !(offset >= 0 && offset <= text.length));
  expect(strays, JSON.stringify(unit)).toEqual([]);
}

test.each(PLACES)('%s: %j reads a long run of anything, or says where it fails', (reader, frame) => {
  const units = [
    'a ',
    'a:',
    '""',
    "''",
    '+',
    '.',
    ';a',
    'a:=',
    '[',
    '{}',
    '1,',
    'A>>m[ ]',
    'A >> m [ \n',
    '<<<<<<< \n',
  ];
  for (const unit of units) expectPlacedFaults(reader, frame, unit, 20_000);
});

test.each(PLACES.filter(([reader]) => reader !== 'method'))('%s: %j takes a word or a gap of 9 MB', (reader, frame) => {
  for (const unit of ['a', ' ']) expectPlacedFaults(reader, frame, unit, 9_000_000);
});
