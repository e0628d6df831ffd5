import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { ownerName } from '../../../../code/definition.ts';
import type { Span } from '../../smalltalk/highlight.ts';
import { sendsIn } from '../../smalltalk/links.ts';
import { Source } from '../../smalltalk/source.tsx';
import type { MethodFacts } from '../../state/facts.ts';
import { linkTo } from '../../state/route.ts';
import { QuickActions } from './quick-actions.tsx';

export function MethodDetail({ facts: { target, method, via, place } }: { facts: MethodFacts }): VNode {
  const sends = useMemo(() => sendsIn(method), [method]);
  const search = (kind: string, find: string): string => linkTo('code', target, { find, kind });
  const linkOf = ({ start, colour, text }: Span): string | undefined => {
    const selector = sends.get(start);
    if (selector) return search('implementors', selector);
    return colour === 'global' ? linkTo('code', text) : undefined;
  };
  return (
    <>
      <header class="wraps">
        <h2 class="target clip">{target}</h2>
        <span class="spacer" />
        <a class="button" href={search('senders', method.selector)}>
          Senders
        </a>
        <a class="button" href={search('implementors', method.selector)}>
          Implementors
        </a>
        <QuickActions target={target} />
      </header>
      <div class="scroll padded method">
        <Source text={method.source} linkOf={linkOf} />
      </div>
      <footer class="muted clip">
        {via !== 'own' && `From ${ownerName(method)} · `}
        {method.protocol} · {place ? `${place.file}:${place.line}` : `in the image, package ${method.package}`}
      </footer>
    </>
  );
}
