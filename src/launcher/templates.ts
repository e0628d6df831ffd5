import { Refusal } from '../support/errors.ts';
import { didYouMean } from '../support/nearest.ts';
import type { Watch } from '../support/progress.ts';
import {
  type Catalog,
  type CatalogEntry,
  type Category,
  expand,
  readCatalog,
  type Template,
} from './catalog/catalog.ts';
import { ambiguous, isAlias, matchByName, matchTemplates, releasesIn, versionAsked } from './catalog/match.ts';
import type { OfflineCopy } from './catalog/offline-copy.ts';
import { KNOWN_STABLE, majorCode, versionName } from './pharo-version.ts';
import { FILE_SERVER } from './transfer/urls.ts';

export type { Category, OfflineCopy, Template };

export interface TemplateOptions extends Watch {
  /** In full, or by an unambiguous part. */
  category?: string;
}

export interface TemplateList {
  categories: Category[];
  /** Set where the official list came from the kept copy. */
  offline?: OfflineCopy;
  /** Sentences for the user: the age of each kept copy, and whatever was left out. */
  notes: string[];
}

export type ResolvedTemplate = Template & { notes: string[] };

/** Every category, with listings unexpanded; or the one asked for, in full. */
export async function listTemplates({ category, ...watch }: TemplateOptions = {}): Promise<TemplateList> {
  const catalog = await readCatalog(watch);
  if (catalog.failure && catalog.entries.length === 0) throw catalog.failure;
  const categories = category
    ? await expandCategory(catalog, category, watch)
    : catalog.entries.map(({ listing: _, ...each }) => each);
  const missing = catalog.failure ? [`The official templates are left out. ${catalog.failure.message}`] : [];
  return { categories, offline: catalog.offline, notes: [...missing, ...notesOn(catalog, categories)] };
}

/** The template named in full, by an unambiguous part, or as `13`, `13.0`, `stable` or `dev`. */
export async function resolveTemplate(name: string, options: TemplateOptions = {}): Promise<ResolvedTemplate> {
  const { category, ...watch } = options;
  const wanted = name.trim();
  const catalog = await readCatalog(watch);
  let categories: Category[] = category ? await expandCategory(catalog, category, watch) : catalog.entries;
  let matches = matchTemplates(wanted, templatesOf(categories));
  if (matches.length === 0 && category) matches = matchByName(wanted, templatesOf(categories));
  if (matches.length === 0 && !category) {
    if (isAlias(wanted)) return unlistedRelease(wanted, catalog);
    categories = await Promise.all(catalog.entries.map((entry) => expandIfPossible(entry, catalog, watch)));
    matches = matchTemplates(wanted, templatesOf(categories));
  }
  const [template, ...others] = matches;
  if (!template) throw unknownTemplate(wanted, templatesOf(categories), catalog);
  if (others.length > 0) {
    const choices = matches.map((each) => `${each.name}, in ${each.category}`);
    throw ambiguous(wanted, choices, 'Give more of the name, or its category.');
  }
  const used = categories.filter((each) => each.name === template.category);
  return { ...template, notes: notesOn(catalog, used) };
}

async function expandCategory(catalog: Catalog, wanted: string, watch: Watch): Promise<Category[]> {
  const entries = matchByName(wanted.trim(), catalog.entries);
  const names = [...new Set(entries.map(({ name }) => name))];
  if (names.length > 1) throw ambiguous(wanted, names, 'Give more of the name of the category.');
  if (names.length === 1) return Promise.all(entries.map((entry) => expand(entry, watch)));
  if (catalog.failure) throw catalog.failure;
  const known = catalog.entries.map(({ name }) => name);
  const advice = didYouMean(wanted, known) || ` The categories are: ${known.join('; ')}.`;
  throw new Refusal([`No category is called "${wanted}".${advice}`, ...catalog.notes].join(' '));
}

async function expandIfPossible(entry: CatalogEntry, catalog: Catalog, watch: Watch): Promise<Category> {
  try {
    return await expand(entry, watch);
  } catch (error) {
    if (!(error instanceof Refusal) || watch.signal?.aborted) throw error;
    catalog.notes.push(`The category "${entry.name}" could not be read.`);
    return entry;
  }
}

/** Without the list, a release is still where the file server always puts it. */
function unlistedRelease(wanted: string, catalog: Catalog): ResolvedTemplate {
  if (!catalog.failure) {
    const versions = new Set(releasesIn(templatesOf(catalog.entries)).map(({ version }) => versionName(version)));
    throw new Refusal(
      `The list of templates has no release of Pharo called "${wanted}". It has ${[...versions].join(', ') || 'none'}. ` +
        'Name one of those, or add another by its URL with `pharo-agent image add <id> --from <URL>`.',
    );
  }
  const version = versionAsked(wanted) ?? (wanted.toLowerCase() === 'stable' ? KNOWN_STABLE : undefined);
  if (!version) throw new Refusal(`${catalog.failure.message} A version number, such as 13, works without the list.`);
  return {
    name: `Pharo ${versionName(version)} - 64bit`,
    category: 'Official distributions',
    url: `${FILE_SERVER}image/${majorCode(version)}/latest-64.zip`,
    notes: [`The list of templates could not be had, so "${wanted}" was taken as Pharo ${versionName(version)}.`],
  };
}

function unknownTemplate(wanted: string, templates: Template[], catalog: Catalog): Refusal {
  if (catalog.failure) return new Refusal(`Cannot look up the template "${wanted}". ${catalog.failure.message}`);
  // People type a name without its "(stable)", so that is what a slip is measured against.
  const stems = templates.map(({ name }) => name.replace(/ (- \d\dbit|\().*$/, ''));
  const near = didYouMean(wanted, [...stems, ...templates.map(({ name }) => name), 'stable', 'dev']);
  const advice = `No template matches "${wanted}".${near} \`pharo-agent image templates\` lists them.`;
  return new Refusal([advice, ...notesOn(catalog, [])].join(' '));
}

function notesOn(catalog: Catalog, categories: Category[]): string[] {
  const copies = [{ name: 'templates', offline: catalog.offline }, ...categories];
  const ages = copies.flatMap(({ name, offline }) =>
    offline ? [`The list of ${name} is a copy that is ${offline.age} old. ${offline.reason}`] : [],
  );
  return [...ages, ...catalog.notes];
}

function templatesOf(categories: Category[]): Template[] {
  return categories.flatMap(({ templates }) => templates);
}
