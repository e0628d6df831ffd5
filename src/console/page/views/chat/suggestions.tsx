import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Reply } from '../../state/server.ts';

interface Props {
  suggestions: Reply<'complete'>['suggestions'];
  chosen: number;
  onPick(line: string): void;
}

export function Suggestions({ suggestions, chosen, onPick }: Props): VNode {
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    list.current?.children[chosen]?.scrollIntoView({ block: 'nearest' });
  }, [chosen]);
  return (
    <div class="suggestions" role="listbox" aria-label="Commands" ref={list}>
      {suggestions.map(({ line, command }, index) => (
        <button
          key={line}
          type="button"
          role="option"
          tabIndex={-1}
          aria-selected={index === chosen}
          onClick={() => onPick(line)}
        >
          <code>{command?.usage ?? line}</code>
          <span class="muted clip">{command?.description}</span>
        </button>
      ))}
    </div>
  );
}
