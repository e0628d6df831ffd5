import type { VNode } from 'preact';
import type { Conflict } from '../../../server/sync-state.ts';
import { Button } from '../../parts/button.tsx';
import { TargetLink } from '../../parts/target-link.tsx';
import { compare, textOf } from '../../smalltalk/compare.ts';
import { DiffLines } from '../../smalltalk/diff-lines.tsx';
import { act } from '../../state/server.ts';

export function ConflictCard({ conflict: { image, key, inFile, inImage } }: { conflict: Conflict }): VNode {
  const lines = compare(textOf(inFile), textOf(inImage));
  const sides = [
    { keep: 'file', title: 'In the file', own: lines.filter(({ sign }) => sign !== '+') },
    { keep: 'image', title: `In image ${image}`, own: lines.filter(({ sign }) => sign !== '-') },
  ];
  return (
    <article class="conflict" aria-label={`Conflict in ${key}`}>
      <p>
        <span class="badge warn">Conflict</span> <TargetLink target={key} />{' '}
        <span class="muted">changed on both sides. The version that you do not keep stays in the history.</span>
      </p>
      {sides.map(({ keep, title, own }) => (
        <figure key={keep} class="change">
          <figcaption>
            {title}
            <Button run={() => act('resolve', { target: key, keep, image })}>Keep the {keep}'s</Button>
          </figcaption>
          {own.length > 0 ? <DiffLines lines={own} /> : <p class="more muted">Removed</p>}
        </figure>
      ))}
    </article>
  );
}
