import * as z from 'zod';
import type { MethodSearchKind } from '../../bridge/operations.ts';
import { traitNamesOf } from '../../checks/lookup.ts';
import { suggestSelectors } from '../../checks/selector-suggestions.ts';
import { parseSelector, requireShort } from '../../code/target.ts';
import { Refusal, UsageError } from '../../support/errors.ts';
import { nearest } from '../../support/nearest.ts';
import { clip, count, lines, listSome } from '../../support/text.ts';
import type { CodeBase } from '../../workspace/code-base.ts';
import { type Found, type Hit, type MethodSearch, searchMethods } from '../../workspace/search.ts';
import { type NameHits, searchNames } from '../../workspace/search-names.ts';
import { isInProject, resolveTarget } from '../../workspace/targets.ts';
import { SAFE_LENGTH } from '../pipeline.ts';
import { defineTool, imageArgument, renderSource } from '../tool.ts';

const METHODS_PER_PAGE = 25;
const NAMES_PER_PAGE = 80;
const KINDS = ['class', 'package', 'selector', 'senders', 'implementors', 'references', 'source'] as const;

type Scope = MethodSearch['scope'];

interface Result {
  kind: (typeof KINDS)[number];
  query: string;
  offset: number;
  isLive: boolean;
  libraries: string[];
  found: Found | NameHits;
  symbols?: Found;
  /** The project's classes that inherit from, or use, the one whose references were asked for. */
  dependents?: string[];
  suggestions?: string[];
}

export const search = defineTool({
  name: 'search',
  advertised: true,
  effect: 'reads',
  description:
    'Find code in the project first, then in all of Pharo. Senders are real sends, never comments or strings.',
  input: z.object({
    query: z.string().min(1).describe('A selector, text, or part of a name (* is a wildcard)'),
    kind: z
      .enum(KINDS)
      .optional()
      .describe('references: uses of a class or variable; source: text in methods. Default: guessed'),
    scope: z.string().optional().describe('"project", a package or a class. Default: everything'),
    offset: z.int().min(0).default(0).describe('Hits to skip'),
    image: imageArgument,
  }),
  bare: ['query'],
  example: 'detect:ifNone: --kind senders --scope project',
  keywords: 'find grep callers usages who calls',
  async run({ query: given, kind = likelyKind(given), scope: scopeText, offset, image }, call): Promise<Result> {
    const query = normalize(requireShort(given, 'The query'), kind);
    let codeBase = await call.codeBase(image, { mayOvertakeLoad: true });
    if (scopeText !== 'project' && !(scopeText && isInProject(codeBase, scopeText)))
      codeBase = await call.withLibraries(codeBase);
    const scope = await resolveScope(codeBase, scopeText);
    const common = { kind, query, offset, ...codeBase.source };
    if (kind === 'class' || kind === 'package' || kind === 'selector') {
      return { ...common, ...(await searchNames(codeBase, kind, query, scope, { offset, limit: NAMES_PER_PAGE })) };
    }
    const { found, symbols } = await searchMethods(codeBase, {
      kind,
      query,
      scope,
      page: { offset, limit: METHODS_PER_PAGE },
    });
    const dependents = kind === 'references' ? dependentsOf(codeBase, query) : undefined;
    const isEmpty = found.total + symbols.total === 0 && !dependents?.length;
    return {
      ...common,
      found,
      symbols,
      dependents,
      suggestions: isEmpty ? await suggest(codeBase, kind, query) : undefined,
    };
  },
  render(result) {
    // A page that was cut would lose hits, so long rows make it shorter instead.
    let size = 'names' in result.found ? NAMES_PER_PAGE : METHODS_PER_PAGE;
    while (size > 1 && renderPage(result, size).length > SAFE_LENGTH) size--;
    return renderPage(result, size);
  },
});

function likelyKind(query: string): Result['kind'] {
  if (/^\p{Lu}[\w ]*>>/u.test(query)) return 'implementors';
  if (/\S\s+\S/.test(query)) return 'source';
  return /^\*?\p{Lu}/u.test(query) ? 'class' : 'selector';
}

function normalize(query: string, kind: Result['kind']): string {
  if (kind === 'source') return query;
  if (kind !== 'senders' && kind !== 'implementors') return query.trim().replace(/^#/, '');
  const selector = parseSelector(query.replace(/^\s*\p{Lu}[\w ]*>>/u, ''));
  if (selector) return selector;
  throw new UsageError(
    `"${query}" is not a selector. Write one whole, such as at:put:, or find it with kind selector.`,
  );
}

async function resolveScope(codeBase: CodeBase, text: string | undefined): Promise<Scope> {
  if (text === undefined || text === 'image' || text === 'all') return undefined;
  if (text === 'project') return text;
  const reference = await resolveTarget(codeBase, text);
  if (reference.kind === 'method')
    throw new Refusal(`A scope is "project", a package or a class. Use read for ${text}.`);
  return reference;
}

function dependentsOf({ projectClasses }: CodeBase, name: string): string[] {
  return projectClasses.flatMap(({ name: user, superclass, traits, pools }) =>
    superclass === name || pools.includes(name) || (traits.includes(name) && traitNamesOf(traits).includes(name))
      ? user
      : [],
  );
}

async function suggest(codeBase: CodeBase, kind: MethodSearchKind, query: string): Promise<string[]> {
  if (kind === 'source') return [];
  const names = await codeBase.names(kind === 'references' ? 'class' : 'selector');
  if (names.includes(query)) return [];
  return kind === 'references' ? nearest(query, names) : suggestSelectors(query, names);
}

const NOUNS: Record<Result['kind'], [string, string, string]> = {
  class: ['class', 'classes', 'matching'],
  package: ['package', 'packages', 'matching'],
  selector: ['selector', 'selectors', 'matching'],
  senders: ['sender', 'senders', 'of'],
  implementors: ['implementor', 'implementors', 'of'],
  references: ['method', 'methods', 'referring to'],
  source: ['method', 'methods', 'containing'],
};

/** For a query that found nothing because it belongs to another kind. */
function otherKindFor({ kind, query }: Result): string | false {
  if (kind === 'references') return /^\p{Ll}|:/u.test(query) && 'For the uses of a selector, ask for kind senders.';
  return kind === 'senders' && /^\p{Lu}/u.test(query) && 'For the uses of a class, ask for kind references.';
}

function renderPage(result: Result, pageSize: number): string {
  const { kind, query, offset, isLive, libraries, found, symbols, dependents, suggestions } = result;
  const [one, many, link] = NOUNS[kind];
  const rows =
    'names' in found
      ? found.names.map(({ name, where }) => (where ? `${name}  ${where}` : name))
      : found.hits.map(renderHit);
  const share = (isLive || libraries.length > 0) && found.total > 0 ? ` (${found.inProject} in the project)` : '';
  const longest = Math.max(found.total, symbols?.total ?? 0);
  return lines(
    `${count(found.total, one, many)} ${link} ${kind === 'source' ? JSON.stringify(query) : query}${share}`,
    rows.slice(0, pageSize),
    symbols?.hits.length
      ? [
          `Used as a symbol in ${count(symbols.total, 'more method')}:`,
          ...symbols.hits.slice(0, pageSize).map(renderHit),
        ]
      : [],
    dependents?.length ? `In the definitions of: ${listSome(dependents, 30)}` : '',
    suggestions?.length ? `Did you mean ${suggestions.join(', ')}?` : '',
    suggestions && otherKindFor(result),
    longest > offset + pageSize &&
      `Shown: ${offset + 1} to ${offset + pageSize}. Go on with offset ${offset + pageSize}.`,
    longest > 0 && offset >= longest && `Offset ${offset} is past the last of them.`,
    renderSource(result),
  );
}

function renderHit({ method, package: packageName, file, lines: [first, ...others] }: Hit): string {
  const numbers = [first, ...others.slice(0, 3)].flatMap((each) => each?.line ?? []).join(',');
  const where = file ? `${file}:${numbers}` : `(${packageName})${numbers && ` line ${numbers}`}`;
  const text = first?.text.trim() ?? '';
  return [method, where, clip(text, 100)].filter(Boolean).join('  ');
}
