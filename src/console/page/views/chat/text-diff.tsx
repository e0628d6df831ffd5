import type { VNode } from 'preact';
import { Diff, type Difference } from '../../smalltalk/diff.tsx';

/** A diff as the tools print it: `=== target`, then lines that start with a space, `-` or `+`, or are `…`. */
export function TextDiff({ text }: { text: string }): VNode {
  return (
    <>
      {`\n${text}`
        .split('\n=== ')
        .slice(1)
        .map(sidesOf)
        .map((each) => (
          <Diff key={each.target} {...each} />
        ))}
    </>
  );
}

function sidesOf(section: string): Difference {
  const [target = '', ...lines] = section.split('\n');
  const without = (sign: string): string =>
    lines.flatMap((line) => (line.startsWith(sign) ? [] : line.replace(/^[ +-]/, ''))).join('\n');
  return { target, before: without('+'), after: without('-') };
}
