import { Store } from './store.ts';

export const VIEWS = ['activity', 'images', 'code', 'chat', 'context'] as const;
export type View = (typeof VIEWS)[number];

/** `#/code/Cart>>total?senders=total` is the view `code`, its subject and one parameter. */
export interface Route {
  view: View;
  subject: string;
  params: Record<string, string | undefined>;
}

export const route = new Store<Route>({ view: 'activity', subject: '', params: {} });

/** Where each view was left, so that coming back to it loses no place. */
const lastPlaces = new Map<View, string>();

export function linkTo(view: View, subject = '', params: Route['params'] = {}): string {
  const given = Object.entries(params).filter((entry): entry is [string, string] => Boolean(entry[1]));
  const query = new URLSearchParams(given).toString();
  return `#/${view}${subject && `/${encodeURIComponent(subject)}`}${query && `?${query}`}`;
}

export function linkBackTo(view: View): string {
  return lastPlaces.get(view) ?? linkTo(view);
}

export function go(link: string): void {
  location.hash = link;
}

export function followRoute(): void {
  addEventListener('hashchange', readRoute);
  readRoute();
}

function readRoute(): void {
  const [, name, subject = '', query] = /^#\/(\w+)\/?([^?]*)\??(.*)/.exec(location.hash) ?? [];
  const view = VIEWS.find((each) => each === name) ?? 'activity';
  if (view === name) lastPlaces.set(view, location.hash);
  route.set({ view, subject: decoded(subject), params: Object.fromEntries(new URLSearchParams(query)) });
}

/** An address typed by hand may hold a bare `%`, which is a selector too. */
function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
