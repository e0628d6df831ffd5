import type { ParamsOf, Reply } from '../bridge/operations.ts';
import type { Keeper } from '../keeper/keeper.ts';
import type { Handlers } from '../keeper/protocol.ts';
import type { Pushed } from '../sync/push.ts';
import type { Offers } from './offer.ts';
import { Registry } from './registry.ts';

export interface ExtensionRequests {
  /** What the image defines just now. Undefined where it does not run or answer. */
  offers: [{ isPassive?: boolean }, Offers | undefined];
  useOffer: [{ params: ParamsOf<'useOffer'>; timeoutMs: number }, Reply & { pushed: Pushed[] }];
}

declare module '../keeper/protocol.ts' {
  interface Requests extends ExtensionRequests {}
}

export function extensionService(keeper: Keeper): Handlers<ExtensionRequests> {
  const registry = new Registry(keeper);
  return {
    offers: () => registry.refresh(),
    useOffer: (request, watch) => registry.use(request, watch),
  };
}
