import { withoutCommands } from './advice.ts';

/** The page's own folder, whether or not its address ends in a slash. */
export const BASE: string = location.pathname.replace(/\/?$/, '/');

/** A phone that changes network leaves its requests hanging. */
const TIMEOUT_MS = 20_000;
const FIRST_RETRY_MS = 2000;
const SLOWEST_RETRY_MS = 30_000;
/** Browsers allow 64 KiB in all for requests that outlive their page. */
const LONGEST_KEPT_ALIVE = 4000;

/** What a proxy answers when the server behind it is down. */
const NO_SERVER = [502, 503, 504];

/** The server said no. Any other failure means that it could not be reached. */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, body: { error?: string }) {
    super(body.error ?? `The server answered ${status}.`);
    this.status = status;
  }
}

export function urlOf(path: string): string {
  return `${location.origin}${BASE}${path}`;
}

export function get<Reply>(path: string): Promise<Reply> {
  return call(path, {});
}

/** A request of the usual size continues even if the page is closed. */
export function post<Reply>(path: string, fields: object = {}): Promise<Reply> {
  const body = JSON.stringify(fields);
  const headers = { 'content-type': 'application/json' };
  return call(path, { method: 'POST', headers, body, keepalive: body.length < LONGEST_KEPT_ALIVE });
}

async function call<Reply>(path: string, request: RequestInit): Promise<Reply> {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), TIMEOUT_MS);
  try {
    const reply = await fetch(urlOf(`api/${path}`), { ...request, signal: timeout.signal });
    if (reply.ok) return await reply.json();
    if (NO_SERVER.includes(reply.status)) throw new Error('No server');
    throw new Refusal(reply.status, await reply.json().catch(() => ({})));
  } finally {
    clearTimeout(timer);
  }
}

/** How long to wait before the next try, which doubles with each earlier failure. */
export function backoff(failures: number): number {
  return Math.min(FIRST_RETRY_MS * 2 ** failures, SLOWEST_RETRY_MS);
}

export function reasonOf(error: unknown): string {
  return error instanceof Refusal ? withoutCommands(error.message) : 'No reply from the server.';
}

/** `crypto.randomUUID` needs https, which a page on the local network lacks. */
export function randomId(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}
