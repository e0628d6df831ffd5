import type { VNode } from 'preact';
import { parseTarget } from '../../../../code/target.ts';
import { Button } from '../../parts/button.tsx';
import { go, linkTo } from '../../state/route.ts';
import { ask } from '../../state/server.ts';

/** Each starts a transient chat about a class or a method. */
export function QuickActions({ target }: { target: string }): VNode {
  const start = async (text: string): Promise<void> => {
    const { id } = await ask('send', { text, transient: true });
    go(linkTo('chat', id));
  };
  return (
    <span class="row quick-actions">
      {Object.entries(messagesAbout(target)).map(([title, text]) => (
        <Button key={title} run={() => start(text)}>
          {title}
        </Button>
      ))}
    </span>
  );
}

function messagesAbout(text: string): Record<string, string> {
  const target = parseTarget(text);
  const Explain = `Read \`${text}\`, and explain what it does and how it is used.`;
  if (target.kind === 'name')
    return { Explain, Review: `/review-class ${text}`, 'Write tests': `/generate-tests ${text}` };
  return {
    Explain,
    Review: `/review-class ${target.className} the method ${text}`,
    'Write tests': `Read \`${text}\` and its senders, write SUnit tests for it beside the project's other tests, and run them.`,
  };
}
