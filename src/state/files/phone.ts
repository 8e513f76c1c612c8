// The page's servers, and the devices that may use it. src/phone owns these.
import { join } from 'node:path';
import * as z from 'zod/mini';
import type { Paths } from '../../base/paths.ts';
import { type Content, jsonFile } from '../file.ts';

const issuedSchema = () => z.object({ issued: z.number() });
const PRIVATE = { mode: 0o600, fix: 'Delete it, and run `rooms pair` again.' };

/** A pairing token that has not been used, named by its secret's hash. */
export const tokenFile = jsonFile('page/tokens/{hash}', issuedSchema, PRIVATE);

/** A paired device, named by its secret's hash. */
export const deviceFile = jsonFile('page/devices/{hash}', issuedSchema, PRIVATE);

export type RunningPage = Content<typeof pageServerFile>;

/** A page server. It counts only while its lock is held. */
export const pageServerFile = jsonFile(
  'page/servers/{address}.json',
  () =>
    z.object({
      host: z.string(),
      port: z.int(),
      pid: z.int(),
      readOnly: z.boolean(),
      mustStop: z.optional(z.boolean()),
    }),
  { durable: false, fix: 'Delete it, and restart `rooms serve` if it runs.' },
);

/** Where a page that runs in the background, or as a service, writes its errors. */
export function pageLogPath(paths: Paths, name: 'serve' | 'service'): string {
  return join(paths.state, 'page', `${name}.log`);
}
