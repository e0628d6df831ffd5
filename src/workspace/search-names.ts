import type { PageRange } from '../bridge/operations.ts';
import { suggestSelectors } from '../checks/selector-suggestions.ts';
import { nearest } from '../support/nearest.ts';
import { byName, listSome } from '../support/text.ts';
import type { CodeBase } from './code-base.ts';
import type { MethodSearch } from './search.ts';

type NameKind = 'class' | 'package' | 'selector';
type Scope = MethodSearch['scope'];

export interface NameHits {
  total: number;
  inProject: number;
  names: { name: string; where?: string }[];
}

/** Names that hold the query, in any case: the project's first, and among those the closest. */
export async function searchNames(
  codeBase: CodeBase,
  kind: NameKind,
  query: string,
  scope: Scope,
  { offset, limit }: PageRange,
): Promise<{ found: NameHits; suggestions?: string[] }> {
  const candidates = await namesIn(codeBase, kind, scope);
  const own = new Set(codeBase.projectNames(kind));
  const wanted = query.toLowerCase();
  const parts = wanted === '*' && kind === 'selector' ? [wanted] : wanted.split('*');
  const asWord = query.charAt(0).toUpperCase() + query.slice(1);
  const rank = (name: string): number => {
    const lower = name.toLowerCase();
    return (
      (own.has(name) ? 0 : 4) + [lower === wanted, lower.startsWith(wanted), name.includes(asWord), true].indexOf(true)
    );
  };
  const matches = candidates
    .filter((name) => holdsInOrder(name.toLowerCase(), parts))
    .sort((a, b) => rank(a) - rank(b) || byName(a, b));
  const page = matches.slice(offset, offset + limit);
  const classes = kind === 'class' ? await codeBase.definitions(page.map((name) => ({ kind, name }))) : [];
  const whereIs = (name: string, index: number): string | undefined => {
    const place = kind === 'selector' ? undefined : codeBase.placeOf({ kind, name });
    const definition = classes[index];
    if (place) return `${place.file}:${place.line}`;
    if (definition?.kind === 'class') return `(${definition.package})`;
    const implementors = kind === 'selector' ? codeBase.files.implementorsOf(name) : [];
    return implementors.length > 0
      ? `in ${listSome(
          implementors.map(({ className }) => className),
          2,
        )}`
      : undefined;
  };
  const names = page.map((name, index) => ({ name, where: whereIs(name, index) }));
  const suggestions =
    matches.length > 0 ? undefined : (kind === 'selector' ? suggestSelectors : nearest)(query, candidates);
  return {
    found: { total: matches.length, inProject: matches.filter((name) => own.has(name)).length, names },
    suggestions,
  };
}

function holdsInOrder(text: string, parts: string[]): boolean {
  let from = 0;
  return parts.every((part) => {
    const at = text.indexOf(part, from);
    from = at + part.length;
    return at >= 0;
  });
}

async function namesIn(codeBase: CodeBase, kind: NameKind, scope: Scope): Promise<string[]> {
  if (scope === 'project') return codeBase.projectNames(kind);
  if (!scope || kind === 'package') return codeBase.names(kind);
  const { classes, extensions } =
    scope.kind === 'package' ? await codeBase.contentsOf(scope.name) : { classes: [scope], extensions: [] };
  if (kind === 'class') return classes.map(({ name }) => name);
  const methods = await Promise.all(classes.map(({ name }) => codeBase.methodsOf(name, false)));
  return [...new Set([...methods.flat(), ...extensions].map(({ selector }) => selector))];
}
