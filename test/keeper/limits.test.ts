import { expect, test } from 'vitest';
import { limitsOf } from '../../src/keeper/limits.ts';

const ALL = ['apply', 'critiques', 'test', 'loadBaseline'];

test.each([
  ['12.0', ALL, /^$/],
  ['15.0', ALL, /^$/],
  ['16.0', ALL, /^This is Pharo 16.0. The tools are written for 12 to 15, and some may fail.$/],
  ['13.1', ['apply', 'test', 'loadBaseline'], /^This image will not have: critiques.$/],
  ['11.0', ['evaluate', 'save'], /Pharo 11.0.*will not have: reading, editing or journalling its code.*the test tool/],
])('Pharo %s with %j is told what it lacks', (pharo, capabilities, said) => {
  expect(limitsOf({ pharo, capabilities }).join(' ')).toMatch(said);
});
