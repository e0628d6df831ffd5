import { describe, expect, test } from 'vitest';
import { useImage } from '../support/fixtures.ts';
import { pharo } from '../support/pharo.ts';

/** A method's body as a diff: `-` marks a line that only the old one has, and `+` one that only the new has. */
type Case = [what: string, kind: string, details: object, diff: string];

const extracting = (what: string, code: string, diff: string): Case => [
  what,
  'extract_temporary',
  { code, to: 't' },
  diff,
];

const CASES: Case[] = [
  extracting(
    'from nested blocks on one line',
    'y size',
    `
-	a do: [ :x | x do: [ :y | a add: y size ] ]
+	a do: [ :x | x do: [ :y |
+		| t |
+		t := y size.
+		a add: t ] ]`,
  ),
  extracting(
    'from a cascade',
    'a size',
    `
+	| t |
+	t := a size.
 	a
-		add: a size;
+		add: t;
 		yourself`,
  ),
  extracting(
    'from a keyword message of several lines, in spaces',
    'x size',
    `
   a do: [ :x |
+    | t |
+    t := x size.
     x
       at: 1
-      put: x size
+      put: t
   ]`,
  ),
  extracting(
    'of several lines',
    'a collect: [ :x | x abs. x sign ]',
    `
+	| t |
+	t := a collect: [ :x |
+		x abs.
+		x sign ].
 	a
 		at: 1
-		put: (a collect: [ :x |
-			x abs.
-			x sign ])
+		put: t`,
  ),
  extracting(
    'from a statement that leaves the line of its bracket',
    'x isNil',
    `
-	a do: [ :x | x isNil
-		ifTrue: [ 1 ] ]
+	a do: [ :x |
+		| t |
+		t := x isNil.
+		t
+			ifTrue: [ 1 ] ]`,
  ),
  extracting(
    'from statements that share a line',
    'x size',
    `
-	a do: [ :x | x abs. a add: x size ]
+	a do: [ :x | | t | x abs. t := x size. a add: t ]`,
  ),
  extracting(
    'from a line that is aligned with spaces',
    'a first',
    `
 	^ a isEmpty
-		  ifFalse: [ a first abs ]
+		  ifFalse: [
+			  | t |
+			  t := a first.
+			  t abs ]`,
  ),
  extracting(
    'among comments',
    'a size',
    `
 	"What it does"
 
+	| t |
 	"Why"
+	t := a size.
 	^ {
-		a size.
+		t.
 		2 }`,
  ),
  extracting(
    'from cramped code with a pragma',
    'a size',
    `
-	|x|
+	|x t|
 	<sample>
-	x:=(a size)max:1.
+	t := a size.
+	x:=t max:1.
 	^x`,
  ),
  [
    'into a keyword message of several lines',
    'inline',
    { variable: 't' },
    `
-	| t |
-	t := a collect: [ :x |
-		x abs ].
 	a
 		at: 1
-		put: t
+		put: (a collect: [ :x |
+			x abs ])`,
  ],
  [
    'among other temporaries and blank lines',
    'inline',
    { variable: 't' },
    `
-	|t x|
+	|x|
 	x := 1.
-	t := a size.
 
 	^ {
-		t.
+		a size.
 		x }`,
  ],
  [
    'of a send that brings a temporary',
    'inline',
    { code: 'self twice: a' },
    `
+	| n |
+	n := a size.
 	a
-		at: (self twice: a)
+		at: n + n
 		put: 2`,
  ],
  [
    'of a send that brings statements to a block',
    'inline',
    { code: 'self touch: x' },
    `
-	a do: [ :x | self touch: x ]
+	a do: [ :x |
+		x abs.
+		x sign ]`,
  ],
  [
    'of statements with a result',
    'extract_method',
    { code: 's := 0. a do: [:x | s := s + x]', to: 'sumOf:' },
    `
 	| s |
-	s := 0. a do: [:x | s := s + x].
+	s := self sumOf: a.
 
 	^s`,
  ],
];

const HELPERS = ['twice: b [\n\t| n |\n\tn := b size.\n\t^ n + n\n]', 'touch: b [\n\tb abs.\n\t^ b sign\n]'];

function methodOf(index: number, diff: string, without: '+' | '-'): string {
  const lines = diff.split('\n').filter((line) => !line.startsWith(without));
  return `case${index}: a [${lines.map((line) => line.slice(1)).join('\n')}\n]`;
}

describe.skipIf(!pharo).each([
  ['LF', '\n'],
  ['CRLF', '\r\n'],
])('the layout of code that moves, in a file with %s, on real Pharo', (_, lineEnd) => {
  const path = 'src/Shop-Core/Ledger.class.st';
  const fileWith = (changed?: number): string => {
    const methods = CASES.map(([, , , diff], index) => methodOf(index, diff, index === changed ? '-' : '+'));
    const chunks = [...methods, ...HELPERS].map((each) => `{ #category : 'samples' }\nLedger >> ${each}\n`);
    const header = "Class {\n\t#name : 'Ledger',\n\t#superclass : 'Object',\n\t#package : 'Shop-Core'\n}\n";
    return [header, ...chunks].join('\n').replaceAll('\n', lineEnd);
  };
  const live = useImage({ prepare: (sandbox) => sandbox.write(path, fileWith()) });

  test.for(CASES.map(([what, kind, details], index) => ({ what, kind, details, index })))(
    '$kind $what',
    async ({ kind, details, index }, { onTestFinished }) => {
      const target = `Ledger>>case${index}:`;
      expect(await live.agent.text('refactor', { kind, target, ...details, force: true })).toMatch(/^Done: /);
      onTestFinished(async () => void (await live.agent.text('undo')));

      const withoutExtracted = live.sandbox.read(path).replace(/\{[^\n]*\nLedger >> sumOf:.*?\n\]\s*/s, '');
      expect(withoutExtracted.trimEnd()).toBe(fileWith(index).trimEnd());
    },
  );
});
