import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { findProjectRoot, PACKAGE_FILE } from '../checkout/layout.ts';
import { type Project, projectAt } from '../project/project.ts';
import { withinOr } from '../support/deadline.ts';
import { realPath } from '../support/paths.ts';
import { groupBy, lines } from '../support/text.ts';
import { runningKeepers } from './keepers.ts';

/** How long all keepers together may take. The rest of a hook's time is for reading the files instead. */
const KEEPERS_PATIENCE_MS = 3000;
const UNANSWERED = 'The running image did not judge this edit. If that goes on, image_restart mends it.';
const TONEL_NAME = /\.(?:class|trait|extension)\.st$/;

/** Has each file judged by an image that follows it, and else by what the files prove. */
export async function reportEdits(edited: string[], cwd: string, signal: AbortSignal): Promise<string> {
  const deadline = Date.now() + KEEPERS_PATIENCE_MS;
  // The file itself may be a link, which is not followed.
  const paths = edited.map((path) => join(realPath(dirname(path)), basename(path))).filter(isTonel);
  const reports: string[] = [];
  for (const [root, own] of groupBy(paths, (path) => findProjectRoot(dirname(path)))) {
    const project = projectAt(existsSync(root) ? root : cwd);
    let verdict = await askKeepers(project, { texts: [], rest: own }, deadline);
    // A mount root can lie outside its project, which only the host's folder then leads to.
    if (verdict.rest.length > 0) {
      const hosts = projectAt(findProjectRoot(cwd));
      if (hosts.root !== project.root) verdict = await askKeepers(hosts, verdict, deadline);
    }
    reports.push(...verdict.texts);
    if (verdict.rest.length === 0) continue;
    const { reportFromFiles } = await import('./edit-offline.ts');
    reports.push(await reportFromFiles(project, verdict.rest, verdict.why, signal));
  }
  return lines(reports);
}

interface Verdict {
  texts: string[];
  /** The files that no image has judged. */
  rest: string[];
  /** Why not, where an image runs. */
  why?: string;
}

async function askKeepers(project: Project, earlier: Verdict, deadline: number): Promise<Verdict> {
  let { texts, rest, why } = earlier;
  for await (const keeper of runningKeepers(project)) {
    const patienceMs = deadline - Date.now();
    let notices: string[] = [];
    const asked = keeper.request('editReport', { paths: rest, patienceMs }, { onNotices: (once) => (notices = once) });
    // A keeper of an earlier release refuses the request, and one that is stuck does not answer.
    const report = await withinOr(patienceMs + 200, asked, undefined).catch(() => undefined);
    const judged = report?.judged ?? [];
    texts = [...texts, report?.text ?? '', ...notices.filter((notice) => !isCoveredBy(judged, notice))];
    rest = rest.filter((path) => !judged.includes(path));
    why ??= report ? report.why : UNANSWERED;
    if (rest.length === 0) break;
  }
  return { texts, rest, why };
}

/** The keeper's own notice of a load repeats, for the files that were judged, what the report says better. */
function isCoveredBy(judged: string[], notice: string): boolean {
  const [title, ...rows] = notice.split('\n');
  const names = judged.map((path) => basename(path).split('.')[0] as string);
  return (
    title === 'Loaded with warnings:' &&
    rows.every((row) => row.trim().startsWith('…') || names.some((name) => row.includes(name)))
  );
}

/** Templates, programs for controllers and Smalltalk scripts end in `.st` too. */
function isTonel(path: string): boolean {
  return TONEL_NAME.test(path) || basename(path) === PACKAGE_FILE || existsSync(join(dirname(path), PACKAGE_FILE));
}
