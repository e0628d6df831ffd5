import type { ImageFolder } from '../images/image-folder.ts';
import { KeeperClient } from '../keeper/client.ts';
import type { RequestName, Requests } from '../keeper/protocol.ts';
import { LATE, within } from '../support/deadline.ts';

const PATIENCE_MS = 3000;

/**
 * Only looks: it keeps no idle image alive, and takes no notice that is meant for a tool call.
 * Undefined where the image does not run, or its keeper is stuck or of a release that lacks the request.
 */
export async function askKeeper<Name extends RequestName>(
  folder: ImageFolder,
  name: Name,
  params: Requests[Name][0],
  patienceMs = PATIENCE_MS,
): Promise<Requests[Name][1] | undefined> {
  const client = await KeeperClient.connect(folder);
  if (!client) return undefined;
  const answer = await within(patienceMs, client.request(name, { ...params, isPassive: true })).catch(() => undefined);
  client.close();
  return answer === LATE ? undefined : answer;
}
