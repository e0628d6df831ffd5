import { render } from 'preact';
import { App } from './app.tsx';
import { followKeys } from './state/keys.ts';
import { followNews } from './state/news.ts';
import { followRoute } from './state/route.ts';
import { takeToken } from './state/token.ts';

addEventListener('hashchange', takeToken);
await takeToken();
followRoute();
followKeys();
void followNews();
render(<App />, document.body);
