import { existsSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { Checkout } from '../checkout/checkout.ts';
import { defaultImageId } from '../images/declarations.ts';
import { isProjectionComplete } from '../mount/complete-mark.ts';
import { mountOf } from '../mount/location.ts';
import { readConfig } from '../project/config.ts';
import { indexDirectory, type Project } from '../project/project.ts';
import { digest } from '../support/digest.ts';
import { isInside, pathFrom } from '../support/paths.ts';
import type { Call } from './call.ts';

/** Tonel code that stands in for an image while none runs. It is only ever read. */
export interface Library {
  checkout: Checkout;
  /** What goes before a file's path to make it one that a reader can open. */
  prefix: string;
  /** True for a complete projection: a name that it lacks was not in the image. */
  isWhole: boolean;
}

/** The folders that the config lists, then the default image's last projection. Each is indexed on first use. */
export class Libraries {
  readonly #project: Project;
  readonly #opened = new Map<string, Checkout>();

  constructor(project: Project) {
    this.#project = project;
  }

  async open(call: Call): Promise<Library[]> {
    const { root } = this.#project;
    const libraries: Library[] = [];
    for (const name of readConfig(root).libraries) {
      const library = await this.#open(call, resolve(root, name), false);
      if (library) libraries.push(library);
      else call.notify(`The library ${name} holds no Tonel package. Mend or remove it under libraries in the config.`);
    }
    const mount = mountOf(root, defaultImageId(this.#project));
    const projection = mount && (await this.#open(call, join(mount, 'tonel'), isProjectionComplete(mount)));
    return projection ? [...libraries, projection] : libraries;
  }

  close(): void {
    for (const checkout of this.#opened.values()) checkout.close();
  }

  async #open(call: Call, folder: string, isWhole: boolean): Promise<Library | undefined> {
    if (!existsSync(folder)) return undefined;
    const { root } = this.#project;
    const prefix = `${isInside(root, folder) ? pathFrom(root, folder) || '.' : folder.replaceAll(sep, '/')}/`;
    let checkout = this.#opened.get(folder);
    if (!checkout) {
      call.onProgress?.({ message: `Indexing ${prefix}` });
      checkout = new Checkout({
        root: folder,
        cacheDirectory: join(`${indexDirectory(this.#project)}-libraries`, digest(folder, 12)),
      });
      this.#opened.set(folder, checkout);
    }
    await checkout.refresh();
    return checkout.packageNames().length > 0 ? { checkout, prefix, isWhole } : undefined;
  }
}
