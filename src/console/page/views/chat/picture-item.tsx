import type { VNode } from 'preact';
import type { Picture } from '../../../../chat/chat.ts';

export function PictureItem({ picture: { mediaType, base64 } }: { picture: Picture }): VNode {
  return <img class="picture" alt="What the model was shown" src={`data:${mediaType};base64,${base64}`} />;
}
