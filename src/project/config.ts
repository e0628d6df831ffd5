import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { configPaths, readConfigFile } from './config-file.ts';
import type { Config, ImageDeclaration, Settings, StoredImage } from './config-schema.ts';
import { checkImageId } from './image-id.ts';

export { declareImage, ensureStateFolder, forgetImage, setDefaultImage, setMountRoot } from './config-edit.ts';
export { configPaths, stateFolder } from './config-file.ts';
export type { Config, ImageDeclaration };

export const DEFAULTS = { memoryLimitMb: 2048, idleMinutes: 30, libraries: [], mounts: true };

const cache = new Map<string, { stamp: string; config: Config }>();

/**
 * The shared settings, overlaid by this machine's. An image's `from` and `vm` come back absolute.
 * The answer is reused until a file changes, so callers must not alter it.
 */
export function readConfig(root: string): Config {
  const { shared, local } = configPaths(root);
  const stamp = `${stampOf(shared)} ${stampOf(local)}`;
  const cached = cache.get(root);
  if (cached?.stamp === stamp) return cached.config;
  const config = overlay(root, readConfigFile(shared).settings, readConfigFile(local).settings);
  cache.set(root, { stamp, config });
  return config;
}

function stampOf(path: string): string {
  try {
    const stat = statSync(path, { bigint: true, throwIfNoEntry: false });
    return stat ? `${stat.ino}:${stat.size}:${stat.mtimeNs}:${stat.ctimeNs}` : 'absent';
  } catch {
    // Reading the file reports the cause.
    return 'unreadable';
  }
}

function overlay(root: string, shared: Settings, local: Settings): Config {
  // No prototype, so that an id such as "constructor" is not taken as declared.
  const images: Config['images'] = Object.create(null);
  for (const id of Object.keys({ ...shared.images, ...local.images })) {
    checkImageId(id, Object.keys(images));
    images[id] = declarationOf(root, id, { ...shared.images?.[id], ...local.images?.[id] });
  }
  const { version: _, ...settings } = { ...shared, ...local };
  if (settings.chat) settings.chat = { ...shared.chat, ...local.chat };
  if (settings.context) {
    const names = Object.keys({ ...shared.context, ...local.context });
    settings.context = Object.fromEntries(
      names.map((name) => [name, { ...shared.context?.[name], ...local.context?.[name] }]),
    );
  }
  return { ...DEFAULTS, ...settings, images, dependencies: { ...shared.dependencies, ...local.dependencies } };
}

function declarationOf(root: string, id: string, { localSource, ...stored }: StoredImage): ImageDeclaration {
  const declaration: ImageDeclaration = stored;
  if (stored.from && !/^https?:\/\//i.test(stored.from)) declaration.from = resolve(root, stored.from);
  if (stored.vm) declaration.vm = resolve(root, stored.vm);
  if (localSource && !stored.from && !stored.url && !stored.template) {
    declaration.unavailable =
      `Image ${id} comes from a file or a private URL that each machine names in .pharo-agent/config.local.json, ` +
      `and this one has not. Run: pharo-agent image add ${id} --from <file.image, file.zip or URL>`;
  }
  return declaration;
}
