import { Refusal } from '../support/errors.ts';
import { openSite } from './catalog.ts';
import type { Finding } from './host.ts';
import { guidePart } from './parts/generated.ts';
import { inspectPointer } from './parts/pointers.ts';

/** What `doctor` says of each host that the project is set up for, and of its copy of the guide. It runs no host. */
export function inspectHosts(root: string): Finding[] {
  return guarded('Hosts', () => {
    const { site, present } = openSite(root);
    const [first] = present;
    if (!first) return { topic: 'Hosts', isFine: true, detail: 'none is set up; `pharo-agent init` does that' };
    const fixFor = (name: string): string => `Run \`pharo-agent init --host ${name}\`.`;
    const findings = present.flatMap((host) => {
      const fix = fixFor(host.name);
      const own = [
        ...host.parts.flatMap((part) => guarded('config', () => part.inspect?.(site, fix))),
        ...guarded('guide', () => inspectPointer(site, host, present, fix)),
        ...guarded('config', () =>
          host.obstacles?.(site).map((detail) => ({ topic: 'settings', isFine: false, detail })),
        ),
      ];
      // Several parts stumble over one file that does not parse.
      return own
        .filter(({ detail }, index) => own.findIndex((other) => other.detail === detail) === index)
        .map((finding) => ({ ...finding, topic: `${host.title} ${finding.topic}` }));
    });
    return [...findings, ...guarded('Guide', () => guidePart.inspect(site, fixFor(first.name)))];
  });
}

function guarded(topic: string, inspect: () => Finding | Finding[] | undefined): Finding[] {
  try {
    return [inspect() ?? []].flat();
  } catch (error) {
    if (error instanceof Refusal) return [{ topic, isFine: false, detail: error.message }];
    throw error;
  }
}
