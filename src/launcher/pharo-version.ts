/** The stable release that this code knows of. It is used only where nothing better can be learnt. */
export const KNOWN_STABLE = '140';

/** Pharo's file server spells 13.0 as 130. Takes `13`, `13.0` and `130`. */
export function versionCode(text: string): string | undefined {
  if (/^\d{3}$/.test(text)) return text;
  const match = /^([1-9]\d?)(?:\.(\d))?$/.exec(text);
  return match ? `${match[1]}${match[2] ?? 0}` : undefined;
}

/** The file server keeps a minor release in its major's folder: 13.1 is in `130`. */
export function majorCode(code: string): string {
  return `${code.slice(0, -1)}0`;
}

/** `130` as people write it: 13.0. */
export function versionName(code: string): string {
  return `${code.slice(0, -1)}.${code.slice(-1)}`;
}

/** The version in a name such as `Pharo13.0-64bit-1a2b3c4.sources`, `PharoV60.sources` or `Pharo 13.0 - 64bit`. */
export function versionInName(name: string): string | undefined {
  const match = /^Pharo[- ]?(\d{1,2}(?:\.\d)?)(?!\d)/.exec(name)?.[1];
  return match ? versionCode(match) : /^PharoV(\d{2})\b/.exec(name)?.[1];
}
