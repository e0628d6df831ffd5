import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Hit } from '../../../../workspace/search.ts';
import { Button } from '../../parts/button.tsx';
import { Empty } from '../../parts/empty.tsx';
import { Problem } from '../../parts/problem.tsx';
import { highlight } from '../../smalltalk/highlight.ts';
import { Spans } from '../../smalltalk/spans.tsx';
import type { Facts } from '../../state/facts.ts';
import { linkTo } from '../../state/route.ts';
import { look } from '../../state/server.ts';
import { useFacts } from '../../state/use-facts.ts';
import { KINDS, type Search } from './search-box.tsx';

interface Result {
  name: string;
  href: string;
  note?: string;
  line?: string;
}

export function Results(search: Search): VNode {
  const { subject, find, kind } = search;
  const [offsets, setOffsets] = useState([0]);
  const offset = offsets.at(-1) ?? 0;
  const { value, error } = useFacts(() => look('search', { query: find, kind, offset }), ['code', 'images'], [offset]);
  const results = value ? resultsOf(value, search, offset === 0) : [];
  const lists = value ? [value.found, value.symbols ?? { total: 0, hits: [] }] : [];
  const next = offset + Math.max(...lists.map((list) => ('names' in list ? list.names : list.hits).length));
  return (
    <section class="pane results" aria-label="Results">
      <header>
        <h2>{KINDS[value?.kind ?? kind ?? ''] ?? 'Search'}</h2>
        <span class="target clip">{find}</span>
        <span class="figure">{value?.found.total.toLocaleString('en-US')}</span>
        <span class="spacer" />
        <a class="button quiet" href={linkTo('code', subject)} aria-label="Close the results">
          ×
        </a>
      </header>
      <div class="scroll" data-list>
        <Problem text={error} />
        {value && results.length === 0 && (
          <Empty title="Nothing found">
            {value.suggestions?.length ? `Near it: ${value.suggestions.join(', ')}. ` : ''}
            {!value.isLive && "No image is running, so Pharo's own code may be missing."}
          </Empty>
        )}
        {results.map(({ name, href, note, line }) => (
          <a key={href} class="item hit" href={href} aria-current={name === subject} data-item>
            <span class="row">
              <span class="target clip">{name}</span>
              <span class="muted clip">{note}</span>
            </span>
            {line && (
              <code class="clip">
                <Spans spans={highlight(line).flat()} />
              </code>
            )}
          </a>
        ))}
        <p class="more">
          {offset > 0 && <Button run={() => setOffsets(offsets.slice(0, -1))}>Previous</Button>}
          {lists.some(({ total }) => total > next) && <Button run={() => setOffsets([...offsets, next])}>Next</Button>}
        </p>
      </div>
    </section>
  );
}

function resultsOf(facts: Facts['search'], { subject, find, kind }: Search, isFirstPage: boolean): Result[] {
  const to = (target: string): string => linkTo('code', target, { find, kind });
  const { found, symbols, dependents = [] } = facts;
  if ('names' in found) {
    const hrefOf = (name: string): string =>
      facts.kind === 'selector'
        ? linkTo('code', subject, { find: name, kind: 'implementors' })
        : to(facts.kind === 'package' ? `package ${name}` : name);
    return found.names.map(({ name, where }) => ({ name, href: hrefOf(name), note: where }));
  }
  const ofHit = ({ method, lines }: Hit, note: string): Result => ({
    name: method,
    href: to(method),
    note,
    line: lines[0]?.text.trim(),
  });
  return [
    ...found.hits.map((hit) => ofHit(hit, hit.package)),
    ...(symbols?.hits ?? []).map((hit) => ofHit(hit, 'as a symbol')),
    ...(isFirstPage ? dependents : []).map((name) => ({ name, href: to(name), note: 'in its definition' })),
  ];
}
