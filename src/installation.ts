import { fileURLToPath } from 'node:url';
import manifest from '../package.json' with { type: 'json' };

/** The build sets it to a digest of the sources. */
declare const BUILD_DIGEST: string | undefined;

export const VERSION: string = manifest.version;

/** Tells two builds of one version apart, so that a keeper from another build is noticed. */
export const RELEASE = `${VERSION}+${typeof BUILD_DIGEST === 'string' ? BUILD_DIGEST : 'source'}`;

/** A file that ships with the package. This module is one folder below its root, bundled or not. */
export function installedPath(path: string): string {
  return fileURLToPath(new URL(`../${path}`, import.meta.url));
}
