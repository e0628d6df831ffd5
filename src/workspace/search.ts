import type { MethodPage, MethodSearchKind, MethodSummary, PageRange } from '../bridge/operations.ts';
import type { Checkout, Line, MethodEntry } from '../checkout/checkout.ts';
import { type MethodDefinition, methodName } from '../code/definition.ts';
import type { Reference } from '../code/target.ts';
import { factsOf } from '../smalltalk/syntax/facts.ts';
import { parseMethod } from '../smalltalk/syntax/parser.ts';
import { LineIndex } from '../smalltalk/syntax/position.ts';
import { SmalltalkSyntaxError } from '../smalltalk/syntax/syntax-error.ts';
import type { CodeBase } from './code-base.ts';
import type { Layer } from './layers.ts';

/** Reading every source of an image takes a while. */
const IMAGE_TIMEOUT_MS = 180_000;

type Entries = { entry: MethodEntry & { matches?: Line[] }; layer: Layer }[];
type Use = 'send' | 'symbol' | 'variable' | 'implementation' | 'text';

const USES: Record<MethodSearchKind, Use> = {
  senders: 'send',
  implementors: 'implementation',
  references: 'variable',
  source: 'text',
};

export interface Hit {
  method: string;
  package: string;
  /** Where it has none, lines count within the method. */
  file?: string;
  lines: Line[];
}

export interface MethodSearch {
  kind: MethodSearchKind;
  query: string;
  scope?: 'project' | Exclude<Reference, { kind: 'method' }>;
  page: PageRange;
}

export interface Found {
  total: number;
  inProject: number;
  hits: Hit[];
}

/** The project's hits come first, from its index; the libraries or the image give the rest. Symbols are paged beside the senders. */
export async function searchMethods(
  codeBase: CodeBase,
  search: MethodSearch,
): Promise<{ found: Found; symbols: Found }> {
  const { checkout, files, live } = codeBase;
  const { kind, query, scope, page } = search;
  const use = USES[kind];
  const inScope = (method: MethodSummary): boolean =>
    typeof scope !== 'object' || (scope.kind === 'class' ? method.className : method.package) === scope.name;
  const entries = (how: Use): Entries => files.entries((layer) => entriesUsing(layer.checkout, query, how, inScope));
  const own = entries(use);
  const sending = new Set(own.map(({ entry }) => methodName(entry)));
  const ownSymbols = use === 'send' ? entries('symbol').filter(({ entry }) => !sending.has(methodName(entry))) : [];

  const isProjectOnly =
    scope === 'project' ||
    (typeof scope === 'object' && scope.kind === 'package' && codeBase.projectPackages.includes(scope.name));
  const fromImage = isProjectOnly
    ? undefined
    : await live?.image.ask(
        'search',
        {
          kind,
          query,
          except: [...live.linked],
          ...(scope && { [scope.kind === 'class' ? 'className' : 'package']: scope.name }),
          hits: rangeAfter(own.length, page),
          symbols: rangeAfter(ownSymbols.length, page),
        },
        IMAGE_TIMEOUT_MS,
      );

  const join = (inFiles: Entries, rest: MethodPage | undefined, how: Use): Found => ({
    total: inFiles.length + (rest?.total ?? 0),
    inProject: inFiles.filter(({ layer }) => layer.checkout === checkout).length,
    hits: [
      ...inFiles.slice(page.offset, page.offset + page.limit).map(({ entry, layer }) => ({
        method: methodName(entry),
        package: entry.package,
        file: layer.prefix + entry.file,
        lines: entry.matches ?? linesInFile(layer.checkout, entry, query, how),
      })),
      ...(rest?.methods ?? []).map((method) => ({
        method: methodName(method),
        package: method.package,
        lines: linesInSource(method, query, how),
      })),
    ],
  });
  return { found: join(own, fromImage?.hits, use), symbols: join(ownSymbols, fromImage?.symbols, 'symbol') };
}

/** The part of a page that lies past the first `count` hits. */
function rangeAfter(count: number, { offset, limit }: PageRange): PageRange {
  return { offset: Math.max(0, offset - count), limit: Math.max(0, Math.min(limit, offset + limit - count)) };
}

function entriesUsing(
  checkout: Checkout,
  query: string,
  use: Use,
  inScope: (method: MethodSummary) => boolean,
): MethodEntry[] {
  if (use === 'text') return checkout.searchSource(query, inScope);
  return (use === 'implementation' ? checkout.implementorsOf(query) : checkout.usesOf(query, use)).filter(inScope);
}

function linesInFile(checkout: Checkout, entry: MethodEntry, query: string, use: Use): Line[] {
  return use === 'implementation' || use === 'text'
    ? [{ line: entry.line, text: '' }]
    : checkout.linesUsing(entry, query, use);
}

function linesInSource({ source }: MethodDefinition, query: string, use: Use): Line[] {
  const index = new LineIndex(source);
  const texts = source.split('\n');
  const numbers = new Set(offsetsIn(source, query, use).map((offset) => index.lineAt(offset)));
  return [...numbers].map((line) => ({ line, text: texts[line - 1] ?? '' }));
}

function offsetsIn(source: string, query: string, use: Use): number[] {
  if (use === 'implementation') return [];
  if (use === 'text') return [source.toLowerCase().indexOf(query.toLowerCase())].filter((offset) => offset >= 0);
  try {
    const { sends, symbols, variables } = factsOf(parseMethod(source));
    return { send: sends, symbol: symbols, variable: variables }[use].flatMap(({ name, offset }) =>
      name === query ? offset : [],
    );
  } catch (error) {
    // An image can hold a method that was compiled with its faults.
    if (error instanceof SmalltalkSyntaxError) return [];
    throw error;
  }
}
