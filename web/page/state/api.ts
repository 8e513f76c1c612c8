/** The page's own folder, whether or not its address ends in a slash. */
export const BASE: string = location.pathname.replace(/\/?$/, '/');

const TIMEOUT_MS = 20_000;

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
  return call(path, { signal: requestTimeout() });
}

/** The request continues even if the page is closed. */
export function post<Reply>(path: string, body: object = {}, signal?: AbortSignal): Promise<Reply> {
  const headers = { 'content-type': 'application/json' };
  return call(path, {
    method: 'POST',
    headers,
    body: JSON.stringify(body),
    keepalive: true,
    signal,
  });
}

/** A phone that changes network leaves its requests hanging. */
export function requestTimeout(): AbortSignal {
  return AbortSignal.timeout(TIMEOUT_MS);
}

async function call<Reply>(path: string, request: RequestInit): Promise<Reply> {
  const reply = await fetch(urlOf(`api/${path}`), request);
  if (reply.ok) return reply.json();
  if (NO_SERVER.includes(reply.status)) throw new Error('No server');
  throw new Refusal(reply.status, await reply.json().catch(() => ({})));
}

export function reasonOf(error: unknown): string {
  return error instanceof Refusal ? error.message : 'No connection. Try again when you are online.';
}

/** `crypto.randomUUID` needs https, which a page on the local network lacks. */
export function randomId(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}
