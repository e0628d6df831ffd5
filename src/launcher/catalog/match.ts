import { Refusal } from '../../support/errors.ts';
import { versionCode, versionInName } from '../pharo-version.ts';
import type { Template } from './catalog.ts';

const MOST_CHOICES = 12;

/** The templates that `wanted` could mean, by the strictest reading that finds any. */
export function matchTemplates(wanted: string, templates: Template[]): Template[] {
  const exact = templates.filter(({ name, shortName }) => [name, shortName].some((each) => same(each, wanted)));
  if (exact.length > 0 && !(isAlias(wanted) && matchAlias(wanted, templates).length > 0)) return distinct(exact);
  return isAlias(wanted) ? matchAlias(wanted, templates) : distinct(matchByName(wanted, templates));
}

/** `13`, `stable` and `dev` name a release of Pharo itself, and never a part of some other name. */
export function isAlias(wanted: string): boolean {
  return /^(stable|dev|development)$/i.test(wanted) || versionAsked(wanted) !== undefined;
}

/** The version that `13`, `13.0` or `Pharo 13` asks for. */
export function versionAsked(wanted: string): string | undefined {
  return versionCode(wanted.replace(/^pharo[ -]?/i, ''));
}

/** The 64-bit releases of Pharo itself, newest first. */
export function releasesIn(templates: Template[]): (Template & { version: string })[] {
  return templates
    .filter(({ name, url }) => url && /^Pharo [\d.]+ - 64 ?bit/i.test(name))
    .map((template) => ({ ...template, version: versionInName(template.name) ?? '' }))
    .sort((a, b) => Number(b.version) - Number(a.version) || officialFirst(a) - officialFirst(b));
}

function officialFirst({ category }: Template): number {
  return /^official/i.test(category) ? 0 : 1;
}

function matchAlias(wanted: string, templates: Template[]): Template[] {
  const version = versionAsked(wanted);
  const anyMinor = /(^|[^\d.])\d{1,2}$/.test(wanted);
  const found = releasesIn(templates).find((release) => {
    if (!version) return (same(wanted, 'stable') ? /[(,] ?stable\b/i : /\bdevelopment\b/i).test(release.name);
    return anyMinor ? release.version.slice(0, -1) === version.slice(0, -1) : release.version === version;
  });
  if (!found) return [];
  const { version: _, ...template } = found;
  return [template];
}

/** Those whose name is `wanted`, else holds it, else holds all of its words. */
export function matchByName<T extends { name: string }>(wanted: string, candidates: T[]): T[] {
  const lower = wanted.toLowerCase();
  const readings = [
    (name: string) => name === lower,
    (name: string) => name.includes(lower),
    (name: string) => lower.split(/\s+/).every((word) => name.includes(word)),
  ];
  const matches = readings.map((fits) => candidates.filter(({ name }) => fits(name.toLowerCase())));
  return matches.find((found) => found.length > 0) ?? [];
}

/** Drops what is no real choice: a second name for one URL, a cached copy of a listed template, a 32-bit build. */
function distinct(templates: Template[]): Template[] {
  const choices = templates.filter((template, index) =>
    template.url
      ? templates.findIndex(({ url }) => url === template.url) === index
      : !(template.path?.endsWith('.zip') && templates.some(({ name, url }) => url && name === template.name)),
  );
  const runnable = choices.filter(({ name }) => !/32 ?bit/i.test(name));
  return runnable.length > 0 ? runnable : choices;
}

export function ambiguous(wanted: string, choices: string[], nextStep: string): Refusal {
  const more = choices.length > MOST_CHOICES ? [`and ${choices.length - MOST_CHOICES} more`] : [];
  const lines = [...choices.slice(0, MOST_CHOICES), ...more].map((choice) => `  ${choice}`);
  return new Refusal([`"${wanted}" could mean any of these. ${nextStep}`, ...lines].join('\n'));
}

function same(a: string | undefined, b: string): boolean {
  return a?.toLowerCase() === b.toLowerCase();
}
