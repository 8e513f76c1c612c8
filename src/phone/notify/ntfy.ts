// Publishes to an ntfy topic. It posts JSON, because a header cannot carry a non-ASCII title.
import { errorCode, explain, refuse } from '../../base/errors.ts';
import { shorten } from '../../base/text.ts';
import type { Notification } from './notification.ts';

const PUBLIC_SERVER = 'https://ntfy.sh/';
const HIGH_PRIORITY = 4;

/** ntfy shows a tag that names an emoji in front of the title. */
const TAGS: Partial<Record<Notification['kind'], string>> = {
  prompt: 'raised_hand',
  stuck: 'warning',
  finished: 'white_check_mark',
  default_soon: 'hourglass_flowing_sand',
};

/** The server could not be reached or could not cope, so a later try may work. */
export class Undelivered extends Error {}

type Destination = { server: URL; topic: string; headers: Record<string, string> };

/** @param setting A topic on ntfy.sh, or a topic's address, with `user:password@` if need be. */
export function destinationOf(setting: string): Destination {
  const hasHostOnly = setting.includes('/') && !setting.includes('://');
  const address = hasHostOnly ? `https://${setting.trim()}` : setting.trim();
  const url = URL.canParse(address, PUBLIC_SERVER) ? new URL(address, PUBLIC_SERVER) : undefined;
  const [, folder, topic] = /^(.*\/)([\w-]{1,64})\/?$/.exec(url?.pathname ?? '') ?? [];
  if (!url || !topic || !/^https?:$/.test(url.protocol)) {
    return refuse('it is not a topic. Set it to an address such as https://ntfy.sh/my-topic');
  }
  const login = Buffer.from(decodeURIComponent(`${url.username}:${url.password}`));
  const headers: Destination['headers'] = { 'content-type': 'application/json' };
  if (login.length > 1) headers.authorization = `Basic ${login.toString('base64')}`;
  return { server: new URL(url.origin + folder + url.search), topic, headers };
}

export async function sendToNtfy(
  setting: string,
  { kind, title, body: message, urgent, url: click }: Notification,
  patienceMs: number,
): Promise<void> {
  const { server, topic, headers } = destinationOf(setting);
  const tags = TAGS[kind] && [TAGS[kind]];
  const priority = urgent ? HIGH_PRIORITY : undefined;
  const body = JSON.stringify({ topic, title, message, click, tags, priority });
  const signal = AbortSignal.timeout(patienceMs);
  const reply = await fetch(server, { method: 'POST', headers, body, signal }).catch((error) => {
    const cause = errorCode(error.cause) ?? explain(error.cause ?? error);
    throw new Undelivered(`${server.host} cannot be reached (${cause})`);
  });
  const text = await reply.text().catch(() => '');
  if (reply.ok) return;
  const complaint = `${server.host} answered ${reply.status} ${shorten(text, 120)}`;
  throw reply.status === 429 || reply.status >= 500
    ? new Undelivered(complaint)
    : new Error(complaint);
}
