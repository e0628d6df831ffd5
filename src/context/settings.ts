import { readConfig } from '../project/config.ts';
import type { Project } from '../project/project.ts';
import { changeSettings } from '../project/settings.ts';
import { Refusal } from '../support/errors.ts';
import type { Layer } from './layer.ts';

const DEFAULT_BUDGET = 2000;

export interface LayerSettings {
  name: string;
  title: string;
  enabled: boolean;
  /** In characters, with the heading and the note of a cut. */
  budget: number;
  /** Whether the prompt hook sends it too, where it is enabled. */
  inHook: boolean;
}

type Named = Pick<Layer, 'name' | 'title' | 'inHook'>;

export function defaultSettings({ name, title, inHook = true }: Named): LayerSettings {
  return { name, title, enabled: true, budget: DEFAULT_BUDGET, inHook };
}

/** A broken config leaves the defaults. The project layer then says what is wrong with it. */
export function layerSettings(project: Project, layer: Named): LayerSettings {
  try {
    return { ...defaultSettings(layer), ...readConfig(project.root).context?.[layer.name] };
  } catch (error) {
    if (error instanceof Refusal) return defaultSettings(layer);
    throw error;
  }
}

/** `name` is a built-in layer's, or a class's. `local` keeps the change to this machine. */
export async function setLayerSettings(
  project: Project,
  name: string,
  values: Partial<Pick<LayerSettings, 'enabled' | 'budget' | 'inHook'>>,
  { local = false } = {},
): Promise<void> {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  const changes = given.map(([key, value]) => ({ path: ['context', name, key], value }));
  await changeSettings(project.root, changes, local ? 'local' : 'shared');
}
