import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { useKept } from '../state/kept.ts';

/** Switches between the system's theme and the other one. */
export function ThemeButton(): VNode {
  const [theme, setTheme] = useKept('theme');
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = theme;
  }, [theme]);
  const other = (): string => (matchMedia('(prefers-color-scheme: dark)').matches ? 'light' : 'dark');
  return (
    <button type="button" class="quiet" aria-label="Light or dark" onClick={() => setTheme(theme ? '' : other())}>
      <svg width="14" height="14" viewBox="0 0 14 14" aria-hidden="true">
        <circle cx="7" cy="7" r="6" fill="none" stroke="currentColor" stroke-width="1.5" />
        <path d="M7 1a6 6 0 0 1 0 12z" fill="currentColor" />
      </svg>
    </button>
  );
}
