import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ImageFolder } from '../images/image-folder.ts';

const KEPT_PICTURES = 20;
let saved = 0;

/** Keeps a picture among an image's last few, and answers its file. */
export function savePicture(image: ImageFolder, base64: string, mimeType = 'image/png'): string {
  const folder = image.file('pictures');
  mkdirSync(folder, { recursive: true });
  const older = readdirSync(folder).sort();
  for (const name of older.slice(0, 1 - KEPT_PICTURES)) rmSync(join(folder, name), { force: true });
  const extension = /^(?:image|audio)\/([a-z\d]{1,8})\b/.exec(mimeType)?.[1] ?? 'bin';
  const file = join(folder, `${Date.now()}-${saved++}.${extension}`);
  writeFileSync(file, Buffer.from(base64, 'base64'));
  return file;
}
