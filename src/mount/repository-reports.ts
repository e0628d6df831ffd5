import type { Repository } from '../bridge/operations.ts';
import { lines, section } from '../support/text.ts';
import type { Synchronizer } from '../sync/synchronizer.ts';
import { ReportFolder } from './report-folder.ts';

/** Keeps a report for each repository that Iceberg knows. */
export class RepositoryReports {
  readonly #folder: ReportFolder;
  #reported: { sync: Synchronizer; signature: string } | undefined;

  constructor(path: string) {
    this.#folder = new ReportFolder(path);
  }

  /** Answers whether there was anything to do. `lostAt` changes when the reports may have been deleted. */
  async step(sync: Synchronizer, lostAt: number): Promise<boolean> {
    const { writer } = sync.link.parts;
    const signature = `${writer.journal.position} ${sync.icebergStamp} ${lostAt}`;
    if (this.#reported?.sync === sync && this.#reported.signature === signature) return false;
    this.#reported = { sync, signature };
    // Where libgit2 is at fault, asking Iceberg anything may end the VM.
    const repositories = sync.state.icebergFault ? [] : await sync.link.ask('repositories', {});
    this.#folder.replaceAll(new Map(repositories.map((each) => [each.name, describe(each)])));
    return true;
  }
}

function describe({ location, branch, packages, changes, fault }: Repository): string {
  return lines(
    `Location: ${location ?? 'no local clone'}`,
    branch && `Branch: ${branch}`,
    section('Packages', packages),
    section(
      'Changes',
      changes.map(({ verb, key }) => `${verb} ${key}`),
    ) ||
      (location && !fault && 'No changes.'),
    fault,
  );
}
