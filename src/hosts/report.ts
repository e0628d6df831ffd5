import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { lines, section } from '../support/text.ts';
import type { FileChange } from './draft.ts';
import type { InitRequest, InitResult } from './init.ts';

const VERBS = { created: 'create ', changed: 'change ', deleted: 'delete ' };

function actionOf({ before, after }: FileChange): keyof typeof VERBS {
  if (before === undefined) return 'created';
  return after === undefined ? 'deleted' : 'changed';
}

function diffOf({ path, before, after }: FileChange): string {
  const [from, to] = [
    before === undefined ? '/dev/null' : `a/${path}`,
    after === undefined ? '/dev/null' : `b/${path}`,
  ];
  return createTwoFilesPatch(from, to, before ?? '', after ?? '', undefined, undefined, {
    context: 3,
    headerOptions: FILE_HEADERS_ONLY,
  });
}

export function reportData({ root, dryRun = false }: InitRequest, { changes, ...rest }: InitResult): object {
  const files = changes.map((change) => ({
    path: change.path,
    action: actionOf(change),
    diff: dryRun ? diffOf(change) : undefined,
  }));
  return { outcome: 'done', root, dryRun, ...rest, files };
}

export function reportText(
  { root, remove, dryRun }: InitRequest,
  { hosts, changes, notes, steps }: InitResult,
): string {
  const list = (items: string[]): string => new Intl.ListFormat('en-GB').format(items);
  const titles = list(hosts.map(({ title }) => title));
  const found = hosts.flatMap(({ title, found }) => (found ? `${title} (${found})` : []));
  const rows = changes.map((change) => `${dryRun ? VERBS[actionOf(change)] : `${actionOf(change)} `}${change.path}`);
  const heading = remove
    ? `${dryRun ? 'Would remove' : 'Removed'} the set-up${titles && ` for ${titles}`} from ${root}`
    : `${dryRun ? 'Would set' : 'Set'} ${root} up for ${titles}`;
  const idle = remove
    ? `There is nothing to remove in ${root}.`
    : `${root} is up to date for ${titles}. Nothing changed.`;
  return lines(
    found.length > 0 && `Found ${list(found)}.`,
    dryRun && changes.map(diffOf).join(''),
    section(heading, rows) || idle,
    notes,
    section('Left to you', steps),
    dryRun && 'Nothing was written.',
  );
}
