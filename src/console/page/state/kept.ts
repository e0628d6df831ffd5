import { useReducer } from 'preact/hooks';

/** Text that outlives a reload, such as an unsent draft. The browser keeps it for this host and port alone. */
export function useKept(key: string): [string, (text: string) => void] {
  const [, redraw] = useReducer((times: number, _: undefined) => times + 1, 0);
  const keep = (text: string): void => {
    if (text) localStorage.setItem(key, text);
    else localStorage.removeItem(key);
    redraw(undefined);
  };
  return [localStorage.getItem(key) ?? '', keep];
}
