import { downloadedPharo } from '../../src/launcher/downloads.ts';

/**
 * A real Pharo to test against: the one that the environment names, or one that pharo-agent has downloaded.
 * The image may be a zip, as a downloaded one always is.
 */
function pharoAtHand(): { vm: string; image: string } | undefined {
  const { PHARO_AGENT_VM: vm, PHARO_AGENT_TEST_IMAGE: image } = process.env;
  return vm && image ? { vm, image } : downloadedPharo();
}

export const pharo = pharoAtHand();

/** For a script that can do nothing without one. */
export function requirePharo(): void {
  if (pharo) return;
  console.error('This needs Pharo: start an image once, or set PHARO_AGENT_VM and PHARO_AGENT_TEST_IMAGE.');
  process.exit(2);
}
