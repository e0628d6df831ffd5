import type { Description } from '../bridge/operations.ts';

const SUPPORTED = { oldest: 12, newest: 15 };

/** What each optional capability of the bridge gives a user. */
const FEATURES = {
  apply: 'reading, editing or journalling its code (what evaluate changes there lasts only if the image is saved)',
  critiques: 'critiques',
  test: 'the test tool',
  loadBaseline: 'loading through a baseline',
};

/** What a user has to know about an image that is not one of those that the tools are written for. */
export function limitsOf({ pharo, capabilities }: Pick<Description, 'pharo' | 'capabilities'>): string[] {
  const major = Number.parseInt(pharo, 10);
  const missing = Object.entries(FEATURES).flatMap(([name, feature]) => (capabilities.includes(name) ? [] : feature));
  const isSupported = major >= SUPPORTED.oldest && major <= SUPPORTED.newest;
  return [
    isSupported
      ? []
      : `This is Pharo ${pharo}. The tools are written for ${SUPPORTED.oldest} to ${SUPPORTED.newest}, and some may fail.`,
    missing.length === 0 ? [] : `This image will not have: ${missing.join('; ')}.`,
  ].flat();
}
