import { LATE, within } from '../support/deadline.ts';
import { messageOf } from '../support/errors.ts';
import { clip, count, duration } from '../support/text.ts';
import type { Context, ContextRequest, Layer, LayerReport, Situation } from './layer.ts';
import { LAYERS } from './layers/catalog.ts';
import { type LayerSettings, layerSettings } from './settings.ts';
import { CONTEXT_LIMIT, oneLine, quote, renderContext, renderLayer } from './text.ts';

const PATIENCE_MS = 2000;
/** Beyond this many, even their headings and notes would not fit. */
const MOST_LAYERS = 30;

/** What a layer had to say, or why it is left out. */
export type Gathered = { title: string } & (
  | { lines: string[]; state?: undefined }
  | { state: 'off' | 'failed' | 'slow'; reason: string }
);

/** A layer that may come from elsewhere, such as a class in the image. */
export interface LayerSource extends Pick<Layer, 'name' | 'title' | 'inHook'> {
  gather(): Promise<Gathered>;
}

type Draft = Gathered & LayerSettings;

export async function assemble(
  situation: Situation,
  { forHook, switches = {} }: ContextRequest,
  more: LayerSource[] = [],
): Promise<Context> {
  const sources = [...LAYERS.map((layer) => sourceOf(layer, situation)), ...more];
  const drafts = await Promise.all(
    sources.map(async (source, index): Promise<Draft> => {
      const settings = layerSettings(situation.project, source);
      const enabled = switches[source.name] ?? (settings.enabled && (!forHook || settings.inHook));
      const off = (reason: string): Draft => ({ ...settings, enabled, state: 'off', reason });
      if (!enabled) return off(settings.enabled && forHook ? 'It is off in the hook' : 'It is switched off');
      if (index >= MOST_LAYERS) return off(`A context has at most ${MOST_LAYERS} layers`);
      return { ...settings, enabled, ...(await source.gather()) };
    }),
  );
  return fitTogether(drafts);
}

function sourceOf(layer: Layer, situation: Situation): LayerSource {
  const { title } = layer;
  const gather = async (): Promise<Gathered> => {
    try {
      const lines = await within(PATIENCE_MS, Promise.resolve(layer.lines(situation)));
      if (lines === LATE) return tooSlow(title, PATIENCE_MS);
      return { title, lines: lines.filter((line): line is string => Boolean(line)) };
    } catch (error) {
      return failed(title, messageOf(error));
    }
  };
  return { ...layer, gather };
}

export function tooSlow(title: string, milliseconds: number): Gathered {
  return { title, state: 'slow', reason: `It took more than ${duration(milliseconds)}` };
}

export function failed(title: string, message: string): Gathered {
  return { title, state: 'failed', reason: `It failed: ${quote(message, 300)}` };
}

/** Where the layers together are over the limit, the longest give way. */
function fitTogether(drafts: Draft[]): Context {
  for (let share = CONTEXT_LIMIT; ; share = Math.floor(share * 0.97)) {
    const layers = drafts.map((draft) => report(draft, share));
    const text = renderContext(layers.map((layer) => layer.text));
    if (text.length <= CONTEXT_LIMIT) return { text, layers };
  }
}

function report(draft: Draft, share: number): LayerReport {
  const { name, enabled, budget } = draft;
  const title = clip(oneLine(draft.title), 60);
  const as = (state: LayerReport['state'], text: string, reason?: string): LayerReport => ({
    ...{ name, title, enabled, budget, state, reason },
    text,
    size: text.length,
  });
  if (draft.state === 'off') return as('off', '', draft.reason);
  if (draft.state)
    return as(draft.state, clip(`[The ${title} layer is left out. ${draft.reason}]`, share), draft.reason);
  if (draft.lines.length === 0) return as('empty', '', 'It has nothing to say');
  const { text, linesCut } = renderLayer(title, draft.lines, Math.min(budget, share));
  if (linesCut === 0) return as('whole', text);
  const limit = share < budget ? `the whole context's ${count(CONTEXT_LIMIT, 'character')}` : 'its budget';
  return as('cut', text, `${count(linesCut, 'line')} did not fit in ${limit}`);
}
