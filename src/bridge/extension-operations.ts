import type { CompilerNotice, Failure } from './operations.ts';

export type OfferKind = 'prompt' | 'tool' | 'resource' | 'template';

/** A definition as its maker gave it, not yet vetted. */
export interface RawOffer {
  kind: OfferKind;
  /** `Cart class>>tools`, or `server default`. */
  origin: string;
  /** Of the method, where the origin is one. */
  package?: string | null;
  definition: unknown;
}

/** The bridge's operations on the prompts, tools and resources that an image defines. */
export interface ExtensionOperations {
  offers: [
    { skip: string[] },
    { offers: RawOffer[]; faults: ({ origin: string } & ({ failure: Failure } | { skipped: string }))[] },
  ];
  useOffer: [{ kind: OfferKind; origin: string; key: string; arguments: object; uri?: string }, unknown];
  runServerScript: [
    { code: string; port: number; token: string },
    { isOnEveryInterface: boolean } | { problems: CompilerNotice[] },
  ];
}
