import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, posix } from 'node:path';
import { explain, renderFailure, resultOf } from '../bridge/failure.ts';
import type { Checkout } from '../checkout/checkout.ts';
import { FilesMovedOn } from '../checkout/files-moved-on.ts';
import { messageOf, Refusal } from '../support/errors.ts';
import { didYouMean } from '../support/nearest.ts';
import { listSome } from '../support/text.ts';
import { requireAlive } from './applier.ts';
import { unlinkDropped } from './dropped-packages.ts';
import type { Link } from './link.ts';
import { digestOf, ImageLost } from './quarantine.ts';

const PREFIX = 'BaselineOf';
const LOAD_TIMEOUT_MS = 30 * 60_000;

export interface BaselineSettings {
  baseline?: string;
  groups?: string[];
  /** By baseline name, the Metacello URLs of local clones to take dependencies from. */
  clones?: Record<string, string>;
}

interface Baseline {
  /** Without `BaselineOf`, as Metacello takes it. */
  name: string;
  groups: string[];
  clones: Record<string, string>;
  /** Changes when the baseline has to be loaded again. */
  digest: string;
}

/** Decides which of the checkout's packages an image follows: its baseline's, or all where there is none. */
export class BaselineFollower {
  /** The digest of the baseline that last loaded. */
  loaded: string | undefined;
  fault: string | undefined;
  isLoading = false;
  readonly #link: Link;
  readonly #settings: BaselineSettings;
  #failed: { digest: string; fault: string } | undefined;

  constructor(link: Link, settings: BaselineSettings) {
    this.#link = link;
    this.#settings = settings;
  }

  /** Links what the checkout now calls for, and answers whether a baseline was loaded for that. */
  async follow(): Promise<boolean> {
    const link = this.#link;
    const { checkout } = link.parts;
    const before = this.loaded;
    const hasBaseline = await this.#loadIfChanged();
    // Where a baseline has loaded before, what it left out stays out.
    if (!hasBaseline || (this.fault && !this.loaded)) {
      const unlinked = checkout.packageNames().filter((name) => !link.packages.has(name));
      await link.attach(unlinked, !hasBaseline);
      // These only stand in, until the baseline says which of them belong.
      if (hasBaseline) for (const name of unlinked) link.claimed.add(name);
    }
    link.noteUnlinked();
    return this.loaded !== before;
  }

  /** Answers whether the checkout has a baseline, or is meant to. */
  async #loadIfChanged(): Promise<boolean> {
    try {
      const baseline = findBaseline(this.#link.parts.checkout, this.#settings);
      this.fault = baseline && baseline.digest !== this.loaded ? await this.#load(baseline) : undefined;
      return baseline !== undefined;
    } catch (error) {
      if (error instanceof ImageLost || error instanceof FilesMovedOn) throw error;
      this.fault = messageOf(error);
      return true;
    } finally {
      this.isLoading = false;
    }
  }

  async #load(baseline: Baseline): Promise<string | undefined> {
    const link = this.#link;
    const { name, digest } = baseline;
    if (digest === this.#failed?.digest) return this.#failed.fault;
    link.mirror.update(link.packages);
    const [broken] = link.mirror.faults;
    // Metacello would take what it cannot read for deleted.
    if (broken && link.base.size > 0) return `${PREFIX}${name} is loaded once ${broken.file} is mended.`;
    this.isLoading = true;
    link.held.giveUpWaiting();
    link.noteLoad();
    const why = await loadBaseline(link, baseline);
    const next = this.loaded
      ? 'Its packages follow their files as before'
      : "The checkout's packages were loaded without it";
    const fault = `${PREFIX}${name} did not load. ${why}\n${next}. Mend it, or restart the image to try again.`;
    this.#failed = why ? { digest, fault } : undefined;
    if (!why) this.loaded = digest;
    return this.#failed?.fault;
  }
}

/** The project's baseline: the configured one, else the one named like its folder, else the one with the shortest name. */
function findBaseline(
  checkout: Checkout,
  { baseline: configured, groups = [], clones = {} }: BaselineSettings,
): Baseline | undefined {
  const names = checkout
    .packageNames()
    .flatMap((each) => (each.startsWith(PREFIX) && checkout.classNamed(each) ? each.slice(PREFIX.length) : []));
  const wanted = configured?.replace(PREFIX, '');
  if (wanted && !names.includes(wanted)) {
    throw new Refusal(
      `The config names ${PREFIX}${wanted}, which the checkout does not have.${didYouMean(wanted, names)}`,
    );
  }
  const folder = basename(checkout.root).replace(/\W/g, '').toLowerCase();
  const name =
    wanted ?? names.find((each) => each.toLowerCase() === folder) ?? names.sort((a, b) => a.length - b.length)[0];
  if (!name) return undefined;
  const files = checkout.files().filter((file) => file.package === PREFIX + name);
  return {
    name,
    groups,
    clones,
    digest: digestOf([groups, clones, files.map((file) => checkout.definitionsIn(file.path))]),
  };
}

/** Loads a baseline and links the checkout's packages that it brought. Answers why it failed, if it did. */
async function loadBaseline(link: Link, { name, groups, clones, digest }: Baseline): Promise<string | undefined> {
  const { bridge, checkout, folder, quarantine, onProgress } = link.parts;
  const suspect = `${PREFIX}${name} ${digest}`;
  if (quarantine.has(suspect)) return 'Loading it ends or hangs the VM.';
  const staging = folder.file('staging');
  const packages = [...new Set([...checkout.packageNames(), ...link.packages])];
  const params = { name, groups, clones, packages, directory: loadableSources(checkout, staging) };
  onProgress?.({ message: `Loading ${PREFIX}${name}` });
  const {
    result,
    failure,
    notes = [],
  } = await quarantine.watch(suspect, async () =>
    requireAlive(await bridge.request('loadBaseline', params, { timeoutMs: LOAD_TIMEOUT_MS, onProgress })),
  );
  rmSync(staging, { recursive: true, force: true });
  for (const note of failure ? [] : notes) if (note.startsWith('Conflict: ')) link.parts.notify(note);
  const loaded = new Set(resultOf(await bridge.request('names', { kind: 'package' })));
  const dropped = unlinkDropped(link, result);
  // Metacello keeps a baseline that the image has, which then looks like a package that was left out.
  const leftOut = new Set([...(result?.leftOut ?? []).filter((each) => !each.startsWith(PREFIX)), ...dropped]);
  const inImage = checkout.packageNames().filter((each) => loaded.has(each));
  await link.attach(
    inImage.filter((each) => !leftOut.has(each)),
    !failure,
  );
  const strays = failure ? [] : inImage.filter((each) => !link.packages.has(each));
  if (strays.length > 0) {
    link.parts.notify(
      `${PREFIX}${name} leaves out ${listSome(strays)}, which the image still holds. That code no longer follows its files, and may hide methods of Pharo's own; image reset makes an image without it.`,
    );
  }
  return failure && [renderFailure(explain({ ...failure, stack: [] })), ...notes.slice(-2)].join('\n');
}

/** Pharo's reader gives up on the whole load at a broken file or a byte-order mark, so then it gets a clean copy. */
function loadableSources(checkout: Checkout, staging: string): string {
  const files = checkout.files();
  const sound = files
    .filter(({ problems }) => problems.every(({ severity }) => severity !== 'error'))
    .map(({ path }) => ({ path, text: readFileSync(join(checkout.root, path), 'utf8') }));
  if (sound.length === files.length && !sound.some(({ text }) => text.startsWith('\uFEFF'))) {
    return join(checkout.root, checkout.sourceDirectory);
  }
  rmSync(staging, { recursive: true, force: true });
  for (const { path, text } of sound) {
    const copy = join(staging, posix.relative(checkout.sourceDirectory, path));
    mkdirSync(dirname(copy), { recursive: true });
    writeFileSync(copy, text.replace(/^\uFEFF/, ''));
  }
  return staging;
}
