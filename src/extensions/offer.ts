import type { OfferKind, RawOffer } from '../bridge/extension-operations.ts';
import type { ImageFolder } from '../images/image-folder.ts';
import { readStored, writeStored } from '../support/json-file.ts';
import type { JsonSchema } from '../support/json-schema.ts';

const FORMAT = 1;

/** The origin of all that is forwarded from the server that an image's script starts. */
export const SCRIPT_ORIGIN = 'its script';

interface Details {
  prompt: { arguments: { name: string; description?: string; required: boolean }[] };
  tool: { inputSchema: JsonSchema; isReadOnly: boolean };
  resource: { name: string; mimeType?: string };
  template: { name: string; mimeType?: string };
}

/** A prompt, a tool, a resource or a template of resources that an image defines. */
export type Offer<Kind extends OfferKind = OfferKind> = {
  [Each in Kind]: Details[Each] & {
    kind: Each;
    /** A name, a URI or a template of URIs. */
    key: string;
    description: string;
    origin: string;
    /** Of the method, where the origin is one. */
    package?: string;
  };
}[Kind];

export interface Offers {
  offers: Offer[];
  /** What could not be offered, and why. */
  faults: string[];
}

export interface RawOffers extends Pick<Offers, 'faults'> {
  offers: RawOffer[];
}

export const NO_OFFERS: Offers = { offers: [], faults: [] };

export function offersFile(folder: ImageFolder): string {
  return folder.file('offers.json');
}

/** What the image offered when it last ran. The file is a cache, so one that cannot be read offers nothing. */
export function lastOffers(folder: ImageFolder): Offers {
  const { version, offers, faults } = readFile(folder);
  const isWhole = Array.isArray(offers) && Array.isArray(faults) && offers.every((each) => each?.key);
  return version === FORMAT && isWhole ? { offers, faults } : NO_OFFERS;
}

/** An image that offers nothing gets no file, and the file of a newer release is left alone. */
export function rememberOffers(folder: ImageFolder, offers: Offers): void {
  if ((readFile(folder).version ?? 0) > FORMAT || JSON.stringify(lastOffers(folder)) === JSON.stringify(offers)) return;
  writeStored(offersFile(folder), FORMAT, offers);
}

function readFile(folder: ImageFolder): Partial<Offers & { version: number }> {
  try {
    return readStored(offersFile(folder), Infinity) ?? {};
  } catch {
    return {};
  }
}
