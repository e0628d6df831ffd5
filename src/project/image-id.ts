import { Refusal } from '../support/errors.ts';

const LONGEST_ID = 64;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** An id names folders, so it must be a safe and distinct folder name on every OS that a teammate may use. */
export function checkImageId(id: string, existingIds: Iterable<string> = []): void {
  const fault = faultInImageId(id, existingIds);
  if (fault) throw new Refusal(fault);
}

/** Why `checkImageId` would refuse, if it would. */
export function faultInImageId(id: string, existingIds: Iterable<string>): string | undefined {
  if (id.length > LONGEST_ID) {
    return `The image id "${id.slice(0, 20)}…" has ${id.length} characters. Choose one of at most ${LONGEST_ID}.`;
  }
  if (!/^[A-Za-z0-9][\w.-]*$/.test(id) || id.endsWith('.')) {
    return (
      `${JSON.stringify(id)} cannot be an image id, because an id names a folder. Choose one such as dev or pharo-13: ` +
      'A to Z or a digit first, then also "-", "_" and inner dots.'
    );
  }
  if (WINDOWS_DEVICE.test(id)) return `"${id}" cannot be an image id: Windows reserves that name. Choose another.`;
  const twin = [...existingIds].find((other) => other !== id && other.toLowerCase() === id.toLowerCase());
  return (
    twin &&
    `The image id "${id}" differs only in case from "${twin}", and macOS and Windows would give both one folder. ` +
      `Use "${twin}", or choose another id.`
  );
}
