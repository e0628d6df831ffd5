import { go, linkBackTo, VIEWS } from './route.ts';

const FIELDS = 'input:not([type=checkbox]), textarea, select';
const TARGETS: Record<string, string> = { '/': '[data-main-field]', a: '.approval button' };

/** Digits choose a view, the keys above move the focus, and the arrows walk any list that is marked `data-list`. */
export function followKeys(): void {
  addEventListener('keydown', (event) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const focused = event.target as HTMLElement;
    if (focused.matches(FIELDS)) {
      if (event.key === 'Escape') focused.blur();
      return;
    }
    const view = VIEWS[Number(event.key) - 1];
    const target = TARGETS[event.key];
    const next = target ? document.querySelector<HTMLElement>(target) : neighbour(focused, event.key);
    if (view) go(linkBackTo(view));
    next?.focus();
    if (view || next) event.preventDefault();
  });
}

function neighbour(focused: HTMLElement, key: string): HTMLElement | undefined {
  const list = focused.closest('[data-list]');
  if (!list) return undefined;
  const itemsOf = (each: Element): HTMLElement[] => [...each.querySelectorAll<HTMLElement>('[data-item]')];
  const items = itemsOf(list);
  const at = items.indexOf(focused);
  if (at < 0) return undefined;
  const index = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: items.length - 1 }[key];
  if (index !== undefined) return items[index];
  const lists = [...document.querySelectorAll('[data-list]')];
  const beside = lists[lists.indexOf(list) + ({ ArrowRight: 1, ArrowLeft: -1 }[key] ?? Number.NaN)];
  return beside && (itemsOf(beside).find((item) => item.ariaCurrent === 'true') ?? itemsOf(beside)[0]);
}
