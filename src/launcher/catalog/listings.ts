import { messageOf, Refusal } from '../../support/errors.ts';
import type { Watch } from '../../support/progress.ts';
import { isWebUrl, redacted } from '../transfer/urls.ts';
import { type OfflineCopy, readPage } from './offline-copy.ts';
import type { Source } from './source-list.ts';

interface Link {
  name: string;
  url: string;
}

interface JenkinsBuild {
  number?: number;
  url: string;
  artifacts?: { relativePath: string }[];
  runs?: JenkinsBuild[];
}

interface JenkinsJob {
  name: string;
  url: string;
  lastSuccessfulBuild?: JenkinsBuild | null;
  builds?: JenkinsBuild[];
  jobs?: JenkinsJob[];
}

const BUILD = 'number,url,artifacts[relativePath],runs[url,artifacts[relativePath]]';
const JOB = `name,url,lastSuccessfulBuild[${BUILD}],builds[${BUILD}]{0,10}`;
/** Three levels reach a branch of a pipeline in a folder. */
const JENKINS_TREE = `jobs[${JOB},jobs[${JOB},jobs[${JOB}]]]`;

export function isListing(source: Source): boolean {
  return source.type === 'HttpListing' || source.type === 'JenkinsServer';
}

/** The zips that a listing offers. It costs one request. */
export async function readListing(source: Source, watch: Watch): Promise<{ value: Link[]; offline?: OfflineCopy }> {
  const { url = '', login, name } = source;
  if (!isWebUrl(url)) throw new Refusal(`The category "${name}" has no http or https #url. Correct its list.`);
  watch.onProgress?.({ message: `Reading the templates of ${name}` });
  if (source.type === 'HttpListing') return readPage(url, { ...watch, login }, (html) => linksIn(html, url, source));
  const query = `${asFolder(url)}api/json?tree=${encodeURIComponent(JENKINS_TREE)}`;
  return readPage(query, { ...watch, login }, (json) => artifactsIn(json, url));
}

function linksIn(html: string, pageUrl: string, source: Source): Link[] {
  const captures = [...html.matchAll(patternOf(source))].map((match) => match[1] ?? match[0]);
  return [...new Set(captures)].flatMap((capture) => {
    if (!URL.canParse(capture, asFolder(pageUrl))) return [];
    const url = new URL(capture, asFolder(pageUrl));
    const segments = withoutExtension(url.pathname).split('/');
    const name = source.templateNameFormat?.replace(/\{(\d+)\}/g, (_, index) => segments[Number(index)] ?? '');
    return isWebUrl(url.href) ? { name: name ?? withoutExtension(capture), url: url.href } : [];
  });
}

function patternOf({ name, filterPattern = 'href="([^"]*\\.zip)"' }: Source): RegExp {
  try {
    return new RegExp(filterPattern, 'g');
  } catch (error) {
    throw new Refusal(`The #filterPattern of "${name}" cannot be read (${messageOf(error)}). Correct its list.`);
  }
}

function artifactsIn(json: string, url: string): Link[] {
  try {
    return (JSON.parse(json).jobs as JenkinsJob[]).flatMap((job) => artifactsOfJob(job, job.name));
  } catch {
    throw new Refusal(`${redacted(url)} did not answer as a Jenkins server does. Check its #url.`);
  }
}

function artifactsOfJob(job: JenkinsJob, title: string): Link[] {
  // This address follows the job, as `latest` does on the file server.
  const last = job.lastSuccessfulBuild && {
    ...job.lastSuccessfulBuild,
    url: `${asFolder(job.url)}lastSuccessfulBuild`,
  };
  return [
    ...(last ? artifactsOfBuild(last, `${title} (last successful)`) : []),
    ...(job.builds ?? []).flatMap((build) => artifactsOfBuild(build, `${title} #${build.number}`)),
    ...(job.jobs ?? []).flatMap((child) => artifactsOfJob(child, `${title}/${child.name}`)),
  ];
}

function artifactsOfBuild(build: JenkinsBuild, title: string): Link[] {
  const zips = (build.artifacts ?? []).filter(({ relativePath }) => relativePath.endsWith('.zip'));
  // A run of a matrix job lives at <job>/<its options>/<number>/.
  const optionsOf = (run: JenkinsBuild): string | undefined => asFolder(run.url).split('/').at(-3);
  return [
    ...zips.map(({ relativePath }) => ({
      name: `${title} ${withoutExtension(relativePath)}`,
      url: `${asFolder(build.url)}artifact/${relativePath.split('/').map(encodeURIComponent).join('/')}`,
    })),
    ...(build.runs ?? []).flatMap((run) => artifactsOfBuild(run, `${title} ${optionsOf(run)}`)),
  ].filter(({ url }) => isWebUrl(url));
}

function asFolder(url: string): string {
  return url.endsWith('/') ? url : `${url}/`;
}

function withoutExtension(path: string): string {
  return path.replace(/\.[^./]*$/, '');
}
