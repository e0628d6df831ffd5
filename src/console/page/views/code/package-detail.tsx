import type { VNode } from 'preact';
import { byName, count } from '../../../../support/text.ts';
import { TargetLink } from '../../parts/target-link.tsx';
import type { PackageFacts } from '../../state/facts.ts';

export function PackageDetail({ facts: { name, classes, extensions } }: { facts: PackageFacts }): VNode {
  return (
    <>
      <header>
        <h2 class="target clip">{name}</h2>
        <span class="muted">
          {count(classes.length, 'class', 'classes')}, {count(extensions.length, 'extension method')}
        </span>
      </header>
      <div class="scroll padded">
        <dl class="glossary">
          {classes
            .toSorted((a, b) => byName(a.name, b.name))
            .map(({ name: className, comment }) => (
              <div key={className}>
                <dt>
                  <TargetLink target={className} />
                </dt>
                <dd class="muted clip">{comment.trim().split('\n')[0]}</dd>
              </div>
            ))}
        </dl>
      </div>
    </>
  );
}
