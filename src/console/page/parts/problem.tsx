import type { VNode } from 'preact';

export function Problem({ text }: { text: string | undefined }): VNode | null {
  return text ? (
    <p class="problem" role="alert">
      {text}
    </p>
  ) : null;
}
