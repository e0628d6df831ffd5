import { posix } from 'node:path';
import { installedPath } from '../installation.ts';
import { requireAlive } from './applier.ts';
import type { Link } from './link.ts';

const SUSPECT = 'Iceberg';

/** Keeps the image's Iceberg on the checkout's HEAD. Where that fails, only Iceberg goes without. */
export class IcebergFollower {
  /** Why Iceberg does not know the checkout. */
  fault: string | undefined;
  /** Changes each time that Iceberg is moved. */
  followed = '';
  readonly #link: Link;

  constructor(link: Link) {
    this.#link = link;
  }

  /** Costs a few file look-ups unless git has done something. `seen` is how many of the image's reports are in. */
  async follow(seen: number): Promise<void> {
    const { packages, packagesStamp, parts } = this.#link;
    const { bridge, quarantine, writer } = parts;
    const location = writer.git.topLevel;
    const stamp = `${writer.git.stamp} ${packagesStamp}`;
    if (!location || stamp === this.followed) return;
    this.followed = stamp;
    if (quarantine.has(SUSPECT)) {
      this.fault = 'Its libgit2 ends or hangs this VM. `pharo-agent image reset` tries it again.';
      return;
    }
    const present = parts.checkout.packageNames().filter((name) => packages.has(name));
    const dirty = await this.#differingFromHead();
    const params = {
      location,
      packages: present,
      dirty,
      seen,
      bridge: installedPath('bridge'),
      digest: parts.bridgeDigest,
    };
    const { failure } = await quarantine.watch(SUSPECT, async () =>
      requireAlive(await bridge.request('followCheckout', params)),
    );
    this.fault = failure && (failure.message ?? failure.kind);
  }

  /** Git can say that for the image only where the image holds what the files do. */
  async #differingFromHead(): Promise<string[]> {
    const { packages, parts } = this.#link;
    const paths = await parts.writer.git.uncommittedIn(parts.checkout.sourceDirectory);
    const edited = paths && new Set(paths.map((path) => posix.basename(posix.dirname(path))));
    const apart = this.#link.packagesApart();
    return [...packages].filter((name) => !edited || edited.has(name) || apart.has(name));
  }
}
