import { fileURLToPath } from 'node:url';
import { Refusal } from '../../support/errors.ts';
import type { Watch } from '../../support/progress.ts';
import { type LocalTemplate, launcherFolders, launcherImages, launcherTemplates } from '../installed-launcher.ts';
import { FILE_SERVER, mirrored, redacted } from '../transfer/urls.ts';
import { isListing, readListing } from './listings.ts';
import { type OfflineCopy, readPage } from './offline-copy.ts';
import { parseSourceList, type Source, userSources, withDescendants } from './source-list.ts';

const OFFICIAL_LIST = `${FILE_SERVER}pharo-launcher/sources.list`;

/** Has a `url`, which is the canonical one whatever the mirror, or else the `path` of a local image or zip. */
export interface Template {
  name: string;
  category: string;
  shortName?: string;
  url?: string;
  path?: string;
}

export interface Category {
  name: string;
  templates: Template[];
  /** False for a listing that was not asked for: its templates are not known yet. */
  expanded: boolean;
  offline?: OfflineCopy;
}

/** A category with the listing that would expand it. */
export type CatalogEntry = Category & { listing?: Source };

export interface Catalog {
  entries: CatalogEntry[];
  /** Set where the official list came from the kept copy. */
  offline?: OfflineCopy;
  /** Set where the official list could not be had at all. */
  failure?: Refusal;
  notes: string[];
}

/** The official list, the user's own, and what an installed Pharo Launcher holds. It costs one request. */
export async function readCatalog(watch: Watch): Promise<Catalog> {
  const label = redacted(mirrored(OFFICIAL_LIST));
  const catalog: Catalog = { entries: [], notes: [] };
  let official: Source[] = [];
  try {
    watch.onProgress?.({ message: 'Reading the list of templates' });
    const page = await readPage(OFFICIAL_LIST, watch, (text) => parseSourceList(text, label));
    [official, catalog.offline] = [page.value, page.offline];
  } catch (error) {
    if (!(error instanceof Refusal) || watch.signal?.aborted) throw error;
    catalog.failure = error;
  }
  const user = userSources();
  if (user.fault) catalog.notes.push(user.fault);
  const sources = [...official, ...user.sources];
  for (const source of withDescendants(sources)) {
    if (source.type === 'URLGroup') catalog.entries.push(groupOf(source.name, source.children));
    else if (isListing(source)) catalog.entries.push({ ...groupOf(source.name, []), expanded: false, listing: source });
    else if (source.type === 'URL' && sources.includes(source)) catalog.entries.push(groupOf(source.name, [source]));
    else if (source.type !== 'URL' && source.type !== 'Cache') {
      catalog.notes.push(`"${source.name}" is left out: its type, #${source.type}, is unknown.`);
    }
  }
  catalog.entries.push(...launcherCategories(sources.find(({ type }) => type === 'Cache')?.name));
  return catalog;
}

/** Pharo Launcher's images and cached zips, where there are any. Needs no network. */
export function launcherCategories(cacheName = 'Templates'): Category[] {
  const folders = launcherFolders();
  const categoryOf = (name: string, found: LocalTemplate[]): Category => ({
    name,
    templates: found.map((template) => ({ ...template, category: name })),
    expanded: true,
  });
  return [
    categoryOf(cacheName, launcherTemplates(folders)),
    categoryOf('Pharo Launcher images', launcherImages(folders)),
  ].filter(({ templates }) => templates.length > 0);
}

export async function expand({ listing, ...category }: CatalogEntry, watch: Watch): Promise<Category> {
  if (!listing) return category;
  const { value, offline } = await readListing(listing, watch);
  const templates = value.map((link) => ({ ...link, category: category.name }));
  return { name: category.name, templates, expanded: true, offline };
}

function groupOf(category: string, sources: Source[]): Category {
  const templates = sources.flatMap(({ type, name, shortName, url }): Template[] => {
    if (type !== 'URL' || !url) return [];
    const place = url.startsWith('file:///') ? { path: fileURLToPath(url) } : { url };
    return [{ name, category, ...(shortName && { shortName }), ...place }];
  });
  return { name: category, templates, expanded: true };
}
