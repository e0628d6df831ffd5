import { VERSION } from '../../installation.ts';
import { versionName } from '../../launcher/pharo-version.ts';
import { minuteOf } from '../../support/text.ts';
import type { Layer } from '../layer.ts';

const PLATFORMS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'macOS', linux: 'Linux', win32: 'Windows' };

export const environment: Layer = {
  name: 'environment',
  title: 'Environment',
  lines({ folder, live }) {
    const stored = folder.state?.pharoVersion;
    const pharo = live?.status.pharo ?? (stored && versionName(stored));
    const { locale, timeZone = 'UTC' } = new Intl.DateTimeFormat().resolvedOptions();
    return [
      `pharo-agent ${VERSION}`,
      pharo ? `Pharo ${pharo}, in image ${folder.id}` : "Pharo's version is not known until an image has run",
      `Platform: ${PLATFORMS[process.platform] ?? process.platform} ${process.arch}`,
      `Locale: ${locale}`,
      `Time: ${minuteOf(new Date())} (${timeZone})`,
    ];
  },
};
