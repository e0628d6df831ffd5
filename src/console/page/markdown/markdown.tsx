import { Lexer } from 'marked';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { nodesOf } from './nodes.tsx';

export function Markdown({ text }: { text: string }): VNode {
  return useMemo(() => {
    try {
      return <div class="markdown">{nodesOf(Lexer.lex(text))}</div>;
    } catch {
      // Thousands of nested quotes overflow the lexer's stack.
      return <pre class="markdown">{text}</pre>;
    }
  }, [text]);
}
