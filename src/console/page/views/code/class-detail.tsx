import type { VNode } from 'preact';
import { Markdown } from '../../markdown/markdown.tsx';
import { textOf } from '../../smalltalk/compare.ts';
import type { Span } from '../../smalltalk/highlight.ts';
import { Source } from '../../smalltalk/source.tsx';
import type { ClassFacts } from '../../state/facts.ts';
import { linkTo } from '../../state/route.ts';
import { QuickActions } from './quick-actions.tsx';

export function ClassDetail({ facts: { name, definition, place } }: { facts: ClassFacts }): VNode {
  const related = `${definition?.superclass} ${definition?.traits} ${definition?.pools.join(' ')}`.match(/\p{Lu}\w*/gu);
  const linkOf = ({ text }: Span): string | undefined => {
    const other = related?.find((each) => text === `'${each}'`);
    return other && linkTo('code', other);
  };
  return (
    <>
      <header class="wraps">
        <h2 class="target clip">{name}</h2>
        <span class="spacer" />
        <a class="button" href={linkTo('code', name, { find: name, kind: 'references' })}>
          References
        </a>
        <QuickActions target={name} />
      </header>
      <div class="scroll padded">
        {definition ? (
          <Source text={textOf({ ...definition, comment: '' })} linkOf={linkOf} />
        ) : (
          <p class="muted">The project only extends this class. A running image has the rest of it.</p>
        )}
        {definition?.comment && <Markdown text={definition.comment} />}
      </div>
      {definition && (
        <footer class="muted clip">{place ? place.file : `in the image, package ${definition.package}`}</footer>
      )}
    </>
  );
}
