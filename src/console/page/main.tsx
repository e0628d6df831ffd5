import { render } from 'preact';
import { App } from './app.tsx';
import { followKeys } from './state/keys.ts';
import { followNews } from './state/news.ts';
import { followRoute } from './state/route.ts';

followRoute();
followKeys();
void followNews();
render(<App />, document.body);
