import type { VNode } from 'preact';

const METHOD_METADATA = /\{ #category : [^}]*\}\s*/g;

/** The one line that stands for a folded call. */
export function Gist({ text = '' }: { text?: string }): VNode {
  return <span class="gist clip">{text.replace(METHOD_METADATA, '')}</span>;
}
