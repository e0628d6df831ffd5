import { type Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { stream } from 'hono/streaming';
import { messageOf, Refusal, UsageError } from '../../support/errors.ts';
import { megabytes } from '../../support/text.ts';
import type { Address } from './address.ts';
import { createApi } from './api.ts';
import { readAssets } from './assets.ts';
import type { Endpoint } from './endpoint.ts';
import { ownOriginOnly, requireToken, strictHeaders } from './guards.ts';
import type { News } from './news.ts';
import type { Services } from './services.ts';
import { Tickets } from './tickets.ts';

const BODY_LIMIT = 2 * 2 ** 20;

/** The page's own files are the same for everyone. Everything about the project is under `/api`, behind the token. */
export function createApp(services: Services, { token }: Address): Hono {
  const { edition, files } = readAssets();
  const app = new Hono();
  app.use(strictHeaders, ownOriginOnly, (context, next) => {
    context.header('cache-control', 'no-store');
    return next();
  });
  for (const { path, type, text } of files)
    app.get(path, (context) => context.body(text, 200, { 'content-type': type }));

  const onError = (context: Context): Response =>
    context.json({ error: `That is more than ${megabytes(BODY_LIMIT)}. Send less at a time.` }, 413);
  app.use('/api/*', requireToken(token), bodyLimit({ maxSize: BODY_LIMIT, onError }));
  const tickets = new Tickets();
  app.post('/api/ticket', (context) => context.json({ ticket: tickets.issue() }));
  app.post('/enter', (context) =>
    tickets.redeem(context.req.header('ticket') ?? '')
      ? context.json({ token })
      : context.json({ error: 'The ticket is used or too old.' }, 401),
  );
  app.get('/api/news', (context) => {
    context.header('content-type', 'application/x-ndjson');
    return stream(context, async (body) => {
      const tell = (news: News): void => void body.writeln(JSON.stringify(news));
      tell({ type: 'hello', edition });
      const unsubscribe = services.subscribe(tell);
      await new Promise<void>((resolve) => body.onAbort(resolve));
      unsubscribe();
    });
  });
  for (const [name, handle] of Object.entries<Endpoint<never, unknown>>(createApi(services))) {
    app.post(`/api/${name}`, async (context) => {
      const input = await context.req.json().catch(() => {
        throw new UsageError('The request is not JSON.');
      });
      return context.json((await handle(input as never)) ?? null);
    });
  }
  app.onError((error, context) => {
    if (error instanceof Refusal)
      return context.json({ error: error.message }, error instanceof UsageError ? 400 : 409);
    console.error(error);
    return context.json({ error: messageOf(error) }, 500);
  });
  return app;
}
