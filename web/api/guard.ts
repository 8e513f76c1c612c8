// The checks that every request passes before any route sees it, and the way in for a new device.
import type { HttpBindings } from '@hono/node-server';
import type { Context, Handler, MiddlewareHandler } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import * as z from 'zod/mini';
import { refuse } from '../../src/base/errors.ts';
import { DAY } from '../../src/base/time.ts';
import { redeemToken } from '../../src/phone/tokens.ts';
import type { Home } from '../../src/record/home.ts';
import { shortHash } from '../../src/room/record.ts';
import { accessOf, type Caller, isOurHost, isOurOrigin } from './access.ts';
import { readBody } from './body.ts';
import type { Access } from './shapes.ts';

export type PageEnv = {
  Bindings: HttpBindings;
  Variables: { caller: Caller; access: Access | undefined };
};

const HOW_TO_GET_IN =
  'This device is not paired. Run `rooms serve --pair` on the machine that runs rooms, and scan the code. Over Tailscale, list your login in ROOMS_USERS instead.';

/** The longest that browsers keep a cookie. */
const COOKIE_SECONDS = (400 * DAY) / 1000;

export function identifyCaller(home: Home, boundHost: string): MiddlewareHandler<PageEnv> {
  return async (c, next) => {
    const { remoteAddress = '', localAddress = '' } = c.env.incoming.socket;
    const device = getCookie(c, cookieName(home));
    const caller = { remoteAddress, localAddress, headers: c.req.raw.headers, device };
    if (!isOurHost(home, boundHost, caller)) {
      refuse('The page is not served under this name. Set page.url in the config.', 'forbidden');
    }
    if (isWrite(c) && !isOurOrigin(caller)) {
      refuse('This request came from another site. Use the page itself.', 'forbidden');
    }
    c.set('caller', caller);
    c.set('access', accessOf(home, caller));
    await next();
  };
}

export const requireAccess: MiddlewareHandler<PageEnv> = async (c, next) => {
  if (!c.var.access) refuse(HOW_TO_GET_IN, 'forbidden');
  if (c.var.access === 'read' && isWrite(c)) {
    refuse('This page is read-only. Start it without ROOMS_READONLY to answer.', 'forbidden');
  }
  await next();
};

export function pairDevice(home: Home): Handler<PageEnv> {
  return async (c) => {
    const { token } = await readBody(c, z.object({ token: z.string() }));
    const secret =
      redeemToken(home, token, new Date()) ??
      refuse('That link is used or too old. Get another with `rooms serve --pair`.', 'forbidden');
    setCookie(c, cookieName(home), secret, {
      httpOnly: true,
      // Strict would leave it out when a notification opens the page.
      sameSite: 'Lax',
      secure:
        c.req.header('origin')?.startsWith('https:') ||
        c.req.header('x-forwarded-proto') === 'https',
      maxAge: COOKIE_SECONDS,
    });
    return c.json({ paired: true });
  };
}

function isWrite({ req: { method } }: Context): boolean {
  return method !== 'GET' && method !== 'HEAD';
}

/** Cookies ignore ports, so two homes on one machine need two names. */
function cookieName(home: Home): string {
  return `rooms_${shortHash(home.state)}`;
}
