import type { ImageView } from '../../bridge/context-operations.ts';
import { recall } from '../../images/test-memory.ts';
import { RELEASE } from '../../installation.ts';
import { Journal } from '../../journal/journal.ts';
import { readRecord } from '../../keeper/record.ts';
import { count, listSome, minuteOf } from '../../support/text.ts';
import { latestChanges } from '../latest-changes.ts';
import type { Layer, Situation } from '../layer.ts';
import { quote } from '../text.ts';

const MOST_WINDOWS = 8;
const LONGEST_TITLE = 100;

export const session: Layer = {
  name: 'session',
  title: 'Session',
  lines(situation) {
    const { project, folder, live } = situation;
    const changes = latestChanges(new Journal(project), folder.id, live?.view?.changes ?? []);
    return [
      ...(live?.view ? describeWindows(live.view) : [whyNoWindows(situation)]),
      ...(live?.view?.faults ?? []).map((fault) => `Part of the image could not be read: ${quote(fault)}`),
      describeTests(situation, changes.find(({ time }) => time)?.time),
      ...changes.map(
        ({ what, time, source }) => `Code change${time ? ` at ${minuteOf(new Date(time))}` : ''} (${source}): ${what}`,
      ),
    ];
  },
};

function describeWindows({ windows, focused }: ImageView): string[] {
  if (windows.length === 0) return ['No window is open'];
  const others = windows.filter((_, index) => index !== windows.indexOf(focused as string));
  const titles = others.map((title) => quote(title, LONGEST_TITLE));
  return [
    focused === null ? 'No window has the focus' : `Focused window: ${quote(focused, LONGEST_TITLE)}`,
    ...(others.length > 0 ? [`Other open windows: ${listSome(titles, MOST_WINDOWS)}`] : []),
  ];
}

function whyNoWindows({ folder, live }: Situation): string {
  const release = readRecord(folder)?.release;
  const unreached =
    release === RELEASE ? 'is not ready' : 'is kept by another release of pharo-agent; see image_restart';
  const isTooOld = live?.sync && !live.status.capabilities.includes('view');
  const why = isTooOld ? 'needs Pharo 12 or later for them' : live ? 'is busy' : release ? unreached : 'is not running';
  return `Windows, Epicea and the image's own layers are left out: image ${folder.id} ${why}`;
}

function describeTests({ folder, live }: Situation, lastChange = 0): string | undefined {
  const { last: ours, failing } = recall(folder);
  const theirs = live?.view?.tests;
  const total = theirs ? theirs.passed + theirs.failed.length : 0;
  const isTheirs = theirs && total > 0 && theirs.time > (ours?.time ?? 0);
  const last = isTheirs ? { ...theirs, total, wasAborted: false } : ours;
  if (!last) return undefined;
  const named = (names: string[]): string => listSome(names.map((name) => quote(name)));
  const earlier = isTheirs ? [] : failing.filter((name) => !last.failed.includes(name));
  const when = `${minuteOf(new Date(last.time))}${isTheirs ? ' (in the image)' : ''}`;
  return [
    `Last test run at ${when}: ${last.passed} of ${count(last.total, 'test')} passed`,
    last.wasAborted && 'the run was cut short',
    last.failed.length > 0 && `failed: ${named(last.failed)}`,
    earlier.length > 0 && `failed in an earlier run: ${named(earlier)}`,
    lastChange > last.time && 'code has changed since',
  ]
    .filter(Boolean)
    .join('; ');
}
