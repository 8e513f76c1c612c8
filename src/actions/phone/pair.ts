// Letting a device in, and shutting all of them out again.
import * as z from 'zod/mini';
import { localUrl, phoneUrl } from '../../phone/address.ts';
import { runningPages, startPage } from '../../phone/running.ts';
import { portOf } from '../../phone/settings.ts';
import { issueToken, pairedCount, revokeAll, TOKEN_MINUTES } from '../../phone/tokens.ts';
import { defineAction } from '../action.ts';

export type Pairing = {
  /** The page on this machine. */
  url: string;
  /** Signs in one browser on this machine. */
  sign_in: string;
  /** Pairs one phone. It is missing when no address would reach the page from a phone. */
  link?: string;
  /** `link` as rows of half blocks. Show them white on black, whatever the terminal's theme. */
  qr: string[];
  /** What to do next, a line each. */
  advice: string[];
};

export const pairPhone = defineAction({
  verb: 'serve --pair',
  summary: 'Start the page if none runs, and make a one-use link that pairs a phone',
  input: z.object({ port: z.optional(z.int().check(z.gte(0), z.lte(65_535))) }),
  async run({ home, now }, { port }): Promise<Pairing> {
    const isWanted = (page: { port: number; readOnly: boolean }) =>
      port === undefined ? !page.readOnly : page.port === port;
    const page = runningPages(home).find(isWanted) ?? (await startPage(home, port ?? portOf(home)));
    const url = localUrl(page);
    const here = { url, sign_in: pairingLink(url, issueToken(home, now())) };
    const address = phoneUrl(home, page);
    if (!address) return { ...here, qr: [], advice: adviceOnReaching(url, home.configFile) };

    const link = pairingLink(address, issueToken(home, now()));
    const advice = [`Scan it with your phone. It works once, within ${TOKEN_MINUTES} minutes.`];
    return { ...here, link, qr: await qrCode(link), advice };
  },
});

export const unpairPhones = defineAction({
  verb: 'serve --unpair',
  summary: 'Revoke every paired device',
  input: z.object({}),
  async run({ home }): Promise<{ revoked: number }> {
    const revoked = pairedCount(home);
    revokeAll(home);
    return { revoked };
  },
});

/** A fragment never leaves the browser, so no proxy's log holds the token. */
export function pairingLink(url: string, token: string): string {
  return `${url}#pair=${token}`;
}

async function qrCode(text: string): Promise<string[]> {
  const { renderUnicodeCompact } = await import('uqr');
  return renderUnicodeCompact(text, { border: 2 }).split('\n');
}

function adviceOnReaching(url: string, configFile: string): string[] {
  return [
    'A phone cannot reach the page yet. With Tailscale, run:',
    `  tailscale serve --bg --set-path /rooms ${url.replace(/\/$/, '')}`,
    `Put the address that it prints in ${configFile}:`,
    '  { "page": { "url": "https://<machine>.<tailnet>.ts.net/rooms" } }',
    'Then pair again.',
  ];
}
