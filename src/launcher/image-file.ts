import { closeSync, existsSync, fstatSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, Refusal } from '../support/errors.ts';

/** A Spur 64-bit header starts with its format (4 bytes), its own size (4) and the size of the heap (8). */
export const HEADER_BYTES = 16;

// The second number of each Spur pair is the same format with the flag for several bytecode sets.
const SPUR_64 = [68021, 68533];
const SPUR_32 = [6521, 7033];
const PRE_SPUR = [6502, 6504, 6505, 68000, 68002, 68003];

/** The file is an image, but its end is missing. */
export class CutOffImage extends Refusal {}

/** Refuses a file that no 64-bit Pharo VM could open, calling it `label`. */
export function checkImageFile(path: string, label = path): void {
  // Newer VMs can save an image as a folder of segments.
  if (existsSync(join(path, 'header.ston'))) return;
  const { head, size } = readHead(path);
  checkImageHeader(head, size, label);
}

export function checkImageHeader(head: Buffer, size: number, label: string): void {
  const format = head.length >= 4 ? head.readUInt32LE(0) : 0;
  if (SPUR_32.includes(format)) {
    throw new Refusal(`${label} is a 32-bit image, and only 64-bit ones can be run. Use its 64-bit build.`);
  }
  if (PRE_SPUR.includes(format)) {
    throw new Refusal(
      `${label} is a pre-Spur image (Pharo 4 or older), which today's VMs cannot run. Use a newer one.`,
    );
  }
  const whole = head.length >= HEADER_BYTES;
  if (SPUR_64.includes(format)) {
    const expected = whole ? head.readUInt32LE(4) + Number(head.readBigUInt64LE(8)) : undefined;
    if (expected !== undefined && size >= expected) return;
    throw new CutOffImage(
      `${label} is cut off: it has ${size} bytes, and its header ${expected ? `says ${expected}` : 'is incomplete'}. ` +
        'No VM can open it. Copy or download it again, or use an earlier save.',
    );
  }
  if (whole && couldBeNewerFormat(format, head.readUInt32LE(4))) return;
  throw new Refusal(
    `${label} is not a Pharo image: ${size === 0 ? 'it is empty' : 'it has no image header'}. ` +
      'Use a .image file that Pharo saved, or a .zip that holds one.',
  );
}

/** Format numbers grow by flag bits, and a header is a small number of words. */
function couldBeNewerFormat(format: number, headerSize: number): boolean {
  return format > 68003 && format < 2 ** 20 && headerSize >= 64 && headerSize <= 65_536 && headerSize % 8 === 0;
}

function readHead(path: string): { head: Buffer; size: number } {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'r');
    const buffer = Buffer.alloc(HEADER_BYTES);
    return { head: buffer.subarray(0, readSync(descriptor, buffer)), size: fstatSync(descriptor).size };
  } catch (error) {
    throw new Refusal(`Cannot read the image ${path}: ${messageOf(error)}. Check the path and its permissions.`);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
