import type { JsonDocument } from '../../documents/json-document.ts';
import type { Part } from '../host.ts';
import type { ConfigFile, Site } from '../site.ts';

/** A top-level setting, where the user has not chosen one. */
export function defaultPart(fileOf: (site: Site) => ConfigFile, key: string, value: unknown): Part {
  return {
    install(site) {
      site.edit(fileOf(site), (document) => {
        if (document.get([key]) === undefined) document.change([key], value);
        else if (site.isOrphan && document.get([key]) === value) document.claim([key]);
      });
    },
    remove(site) {
      site.edit(fileOf(site), (document) => {
        if (document.get([key]) === value && (site.isOrphan || document.wasAdded([key]))) document.delete([key]);
        document.disclaim([key]);
      });
    },
  };
}

/** One string in a top-level list. `itemIn` gives it for the file at a path. */
export function itemPart(
  fileOf: (site: Site) => ConfigFile<JsonDocument>,
  key: string,
  itemIn: (path: string) => string,
): Part {
  // Its index can change.
  const ours = [key, '-'];
  return {
    install(site) {
      site.edit(fileOf(site), (document) => {
        const [items, item] = [document.list([key]), itemIn(document.path)];
        if (!items.includes(item)) document.set([key, items.length], item);
        if (!items.includes(item) || site.isOrphan) document.claim(ours);
      });
    },
    remove(site) {
      site.edit(fileOf(site), (document) => {
        const index = document.list([key]).indexOf(itemIn(document.path));
        if (index >= 0 && (site.isOrphan || document.wasAdded(ours))) document.delete([key, index]);
        document.disclaim(ours);
      });
    },
  };
}
