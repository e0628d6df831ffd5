import { expect, test } from 'vitest';
import { asRefusal, asWarning } from '../../src/refactoring/engine-messages.ts';

test.each([
  [
    "Do you want to copy down the superclass method to the classes that don't define at:put:?",
    /^The superclass already answers #at:put:\. With force, .* copied down to its subclasses that do not define #at:put:,/,
  ],
  ['Do you want to remove duplicate subclass methods?', /With force, theirs are removed\.$/],
  [
    'Not all subclasses have an class variable named.<n> Do you want pull up this variable anyway?Tolls.',
    /^Not all subclasses have the class variable Tolls\. With force, .* they all get it\.$/,
  ],
  ['Would you like to merge the pools?', /^With force, Pharo will merge the pools\.$/],
  [
    'rb-Dog>>bark is overriden. Do you want to inline it anyway?',
    /^Dog>>bark is overriden\. With force, Pharo will inline it\.$/,
  ],
  ['The order may change.<n>Do you want to proceed?', /^The order may change\.$/],
  ['Possible call to bark in rb-Dog class<n>Browse references?', /^Possible call to bark in Dog class$/],
  ['Herb-Garden has a browser. Proceed anyway?', /^Herb-Garden has a browser\.$/],
])('the warning %j is a statement, in the names of the code', (message, expected) => {
  expect(asWarning(message)).toMatch(expected);
});

test('a refusal does not offer force', () => {
  expect(asRefusal('rb-Dog defines tricks.<n>Do you want to move it anyway?')).toBe('Dog defines tricks.');
});
