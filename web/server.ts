import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { errorCode, explain, refuse } from '../src/base/errors.ts';
import type { Binding } from '../src/phone/address.ts';
import { runningPages } from '../src/phone/running.ts';
import type { Home } from '../src/record/home.ts';
import { LiveSnapshot } from '../src/snapshot/live.ts';
import { ChangeStream } from './api/events.ts';
import { createApp } from './app.ts';
import { type BuiltPage, buildPage } from './build-page.ts';

/** How long an answer that is under way gets to finish when the server stops. */
const GRACE_MS = 5000;

export type PageServer = Binding & { close(): Promise<void> };

/** Listens, or refuses in one line. Port 0 takes any free one. */
export async function servePage(
  home: Home,
  wanted: Binding,
  built?: BuiltPage,
): Promise<PageServer> {
  const page = built ?? (await buildPage());
  const live = await LiveSnapshot.open(home);
  const changes = new ChangeStream(live);
  const app = createApp({ home, live, changes, page, boundHost: wanted.host });
  // The sweeper in this process uses `fetch`, so the global Request and Response stay Node's own.
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));

  async function close() {
    changes.close();
    await stopListening(server);
    live.close();
  }

  try {
    await once(server.listen(wanted.port, wanted.host.replace(/^\[|\]$/g, '')), 'listening');
  } catch (error) {
    await close();
    refuse(whyNotListening(home, wanted, error));
  }
  return { host: wanted.host, port: (server.address() as AddressInfo).port, close };
}

async function stopListening(server: Server): Promise<void> {
  const deadline = Date.now() + GRACE_MS;
  const nudge = setInterval(() => {
    if (Date.now() > deadline) server.closeAllConnections();
    else server.closeIdleConnections();
  }, 20);
  await new Promise((resolve) => server.close(resolve));
  clearInterval(nudge);
}

function whyNotListening(home: Home, { host, port }: Binding, error: unknown): string {
  switch (errorCode(error)) {
    case 'EADDRINUSE': {
      const [user, stop] = runningPages(home).some((page) => page.port === port)
        ? ["this home's page", 'Run `rooms serve --stop`']
        : ['another program', 'Stop it'];
      return `Port ${port} is in use by ${user}. ${stop}, or choose another with --port.`;
    }
    case 'EACCES':
      return `Port ${port} needs more rights than you have. Choose one above 1023 with --port.`;
    case 'EADDRNOTAVAIL':
    case 'ENOTFOUND':
    case 'EAI_AGAIN':
      return `${host} is not an address of this machine. Choose another with --host.`;
    default:
      return `Cannot listen on ${host}, port ${port}: ${explain(error)}. Check --host and --port.`;
  }
}
