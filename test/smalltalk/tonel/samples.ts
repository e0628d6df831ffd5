import fc from 'fast-check';
import { emptyClass } from '../../../src/smalltalk/tonel/reader.ts';

export const CART = `"
A ""quoted"" café 🛒.
"
Class {
	#name : 'Cart',
	#superclass : 'Object',
	#instVars : [
		'items'
	],
	#category : 'Shop-Core-Model',
	#package : 'Shop-Core',
	#tag : 'Model'
}

{ #category : 'instance creation' }
Cart class >> with: anItem [
	^ self new add: anItem
]

{ #category : 'adding' }
Cart >> add: anItem [
	"Not detect:ifNone: at all"
	items add: anItem; yourself.
	^ self perform: #total
]

{ #category : 'accessing' }
Cart >> total [
	^ items
		detect: [ :each | each = '🛒' ]
		ifNone: [ Price zero ]
]
`;

export function aClass(name, fields = {}) {
  return { ...emptyClass(name), package: 'Shop-Core', superclass: 'Object', ...fields };
}

export function aMethod(className, selector, source = `${selector}\n\t^ 1`, fields = {}) {
  return {
    kind: 'method',
    package: 'Shop-Core',
    className,
    side: 'instance',
    selector,
    protocol: 'testing',
    source,
    ...fields,
  };
}

/** The same text as Windows, old Macs and careless editors save it. */
export const VARIANTS = {
  clean: (text) => text,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  CR: (text) => text.replaceAll('\n', '\r'),
  BOM: (text) => `\uFEFF${text}`,
  'no final newline': (text) => text.slice(0, -1),
};

const PATTERNS = {
  a: 'a',
  Zip: 'Zip',
  'at:': 'at: i',
  'at:put:': 'at: i\n\tput: v',
  atEnd: 'atEnd',
  '+': '+ x',
  '>>': '>> n',
};

const BODIES = [
  '',
  '\n\t^ 1',
  ' ^ $]',
  '^3',
  '|t| t := 1',
  '<fast>^#(a [ b)',
  '(1 + 2) abs',
  "'a b' size",
  '^[ 1 ] value',
  '$[ value',
  '"see [1]. Or not"',
  "\n\t^ 'a]\n]\n\n{ #category : #x }\nCart >> fake [' , \"won't\" 'é😀'  ",
  '  \n\t^ #( [ ) \n\n',
  '"glued comment" ^ $ ',
  '.\n\tself halt',
];

export const anyMethod = (className) =>
  fc
    .tuple(
      fc.constantFrom(...Object.keys(PATTERNS)),
      fc.constantFrom(...BODIES),
      fc.constantFrom('instance', 'class'),
      fc.constantFrom('testing', "it's private", '*Shop-Core', '{ both }'),
    )
    .map(([selector, body, side, protocol]) =>
      aMethod(className, selector, PATTERNS[selector] + body, { side, protocol }),
    );

export const anyClass = (name) =>
  fc
    .record({
      isTrait: fc.boolean(),
      tag: fc.constantFrom('', 'Model', 'Two words'),
      superclass: fc.constantFrom('Object', 'nil', 'My_Base'),
      type: fc.constantFrom('normal', 'bytes'),
      traits: fc.constantFrom('', 'TPriced + (TNamed - {#label. #title})'),
      instVars: fc.subarray(['items', 'total', '#owner => WeakSlot']),
      classVars: fc.subarray(['Registry', 'Default']),
      pools: fc.subarray(['Prices']),
      classInstVars: fc.subarray(['count']),
      comment: fc.constantFrom('', 'One line', '\n "quoted" \n\nClass { }\n'),
    })
    .map((fields) => aClass(name, fields));
