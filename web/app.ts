// The server's routes, in the order in which a request meets them.
import { type Context, Hono, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import { type ErrorKind, explain, RoomsError } from '../src/base/errors.ts';
import { accessOf } from './api/access.ts';
import { MAX_BODY_BYTES } from './api/body.ts';
import { cardRoutes } from './api/cards.ts';
import type { ChangeStream } from './api/events.ts';
import { identifyCaller, type PageEnv, pairDevice, requireAccess } from './api/guard.ts';
import { jobRoutes } from './api/jobs.ts';
import { roomRoutes } from './api/rooms.ts';
import type { RouteContext } from './api/route-context.ts';
import type { BuiltPage } from './build-page.ts';
import { fileRoutes } from './files.ts';

export type AppParts = RouteContext & { changes: ChangeStream; page: BuiltPage; boundHost: string };

const STATUS_BY_KIND = {
  usage: 400,
  refused: 400,
  forbidden: 403,
  not_found: 404,
  changed: 409,
} as const satisfies Record<ErrorKind, number>;

const USUAL_HEADERS = {
  'content-security-policy': "default-src 'none'; frame-ancestors 'none'",
  'x-frame-options': 'DENY',
  'x-content-type-options': 'nosniff',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'same-origin',
  'cache-control': 'no-store',
};

const STREAM_HEADERS = { 'content-type': 'text/event-stream', 'x-accel-buffering': 'no' };

export function createApp({ changes, page, boundHost, ...shared }: AppParts): Hono<PageEnv> {
  const { home } = shared;
  const tooLarge = (c: Context) =>
    c.json({ error: `The body is over ${MAX_BODY_BYTES / 1024} KiB. Send less.` }, 413);
  return new Hono<PageEnv>()
    .use(usualHeaders, identifyCaller(home, boundHost))
    .post('*', bodyLimit({ maxSize: MAX_BODY_BYTES, onError: tooLarge }))
    .route('/', fileRoutes(page))
    .post('/api/pair', pairDevice(home))
    .use(requireAccess)
    .get('/api/events', (c) => {
      const { caller } = c.var;
      // Nobody reads the body of a HEAD, so its stream would never end.
      if (c.req.method === 'HEAD') return c.body(null, 200, STREAM_HEADERS);
      return c.body(
        changes.open(() => accessOf(home, caller) !== undefined),
        200,
        STREAM_HEADERS,
      );
    })
    .route('/api', cardRoutes(shared))
    .route('/api', jobRoutes(shared))
    .route('/api/rooms', roomRoutes(shared))
    .notFound((c) => c.json({ error: 'No such route. They are listed in docs/routes.md.' }, 404))
    .onError(failure);
}

const usualHeaders: MiddlewareHandler = (c, next) => {
  for (const [name, value] of Object.entries(USUAL_HEADERS)) c.header(name, value);
  return next();
};

function failure(error: Error, c: Context): Response {
  if (error instanceof HTTPException) return c.json({ error: error.message }, error.status);
  if (!(error instanceof RoomsError)) return c.json({ error: explain(error) }, 500);
  const changed = error.kind === 'changed' || undefined;
  return c.json({ error: explain(error), changed }, STATUS_BY_KIND[error.kind]);
}
