import { once } from 'node:events';
import {
  type Pairing,
  pairingLink,
  pairPhone,
  unpairPhones,
} from '../../../src/actions/phone/pair.ts';
import { stopPages } from '../../../src/actions/phone/stop.ts';
import { refuse } from '../../../src/base/errors.ts';
import { plural } from '../../../src/base/text.ts';
import { isAgent } from '../../../src/change/actor.ts';
import type { Context } from '../../../src/change/context.ts';
import { type Binding, hostnameOf, localUrl } from '../../../src/phone/address.ts';
import { runningPages, whileRegistered } from '../../../src/phone/running.ts';
import { isReadOnly, portOf } from '../../../src/phone/settings.ts';
import { issueToken, TOKEN_MINUTES } from '../../../src/phone/tokens.ts';
import { withoutIdentity } from '../../../src/sessions/environment.ts';
import { defineCommand, type Program } from '../../cli/command.ts';
import { bold, dim } from '../../cli/style.ts';
import { BINDING_FLAGS, bindingFrom } from './binding.ts';

type Opening = Partial<Pairing> & { url: string };

export default defineCommand({
  summary: 'Serve the phone page, and run the sweep',
  args: [],
  flags: {
    ...BINDING_FLAGS,
    pair: { help: 'show a one-use QR code that lets a phone in' },
    unpair: { help: 'revoke every paired device, and exit' },
    stop: { help: 'stop the page that is running, and exit' },
  },
  details: 'When the page is already running, --pair shows a code for it and exits.',
  examples: ['rooms serve', 'rooms serve --pair', 'rooms serve --host 0.0.0.0 --pair'],
  async run(context, _args, flags, program) {
    if ([flags.pair, flags.unpair, flags.stop].filter(Boolean).length > 1) {
      refuse('Give only one of --pair, --unpair and --stop.', 'usage');
    }
    if (flags.stop) {
      const port = flags.port === undefined ? undefined : portOf(context.home, flags.port);
      const { summary, ...json } = await stopPages(context, { port });
      return { text: summary, json };
    }
    if (flags.unpair) {
      const json = await unpairPhones(context, {});
      return { text: `Revoked ${plural(json.revoked, 'device')}.`, json };
    }
    if (flags.pair && isAgent(context.actor)) {
      refuse('Only the owner pairs a device, from their own terminal. Ask them.', 'forbidden');
    }
    const wanted = bindingFrom(context.home, flags);
    const running = runningPages(context.home).find(
      ({ host, port, readOnly }) =>
        (flags.port ? port === wanted.port : !readOnly) &&
        (!flags.host || hostnameOf(host) === hostnameOf(wanted.host)),
    );
    if (flags.pair && running) {
      const json = await pairPhone(context, { port: running.port });
      return { text: describe(json), json };
    }
    await serve(context, program, wanted, async (binding) => {
      const opening = flags.pair
        ? await pairPhone(context, binding)
        : plainOpening(context, binding);
      process.stdout.write(`${flags.json ? JSON.stringify(opening) : describe(opening)}\n`);
    });
    return undefined;
  },
});

/** Serves and sweeps until a signal or `--stop` says to stop. */
async function serve(
  context: Context,
  { loadFrontEnds }: Program,
  wanted: Binding,
  announce: (binding: Binding) => Promise<void>,
) {
  const [{ servePage }, { sweepUntil }] = await Promise.all([
    import('../../../web/server.ts'),
    import('../../../src/sweep/sweeper.ts'),
  ]);
  const home = { ...context.home, env: withoutIdentity(context.home.env) };
  const stopping = new AbortController();
  const stopped = once(stopping.signal, 'abort');
  const stop = () => stopping.abort();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, stop);

  const { close, ...binding } = await servePage(home, wanted);
  const readOnly = isReadOnly(home);
  const page = { ...binding, pid: process.pid, readOnly };
  try {
    await whileRegistered(home, page, {
      stop,
      async serve() {
        await announce(binding);
        await (readOnly ? stopped : sweepUntil(home, loadFrontEnds, stopping.signal));
        // While it still counts as running, so that the port is free once `--stop` returns.
        await close();
      },
    });
  } catch (error) {
    await close();
    throw error;
  }
}

/** An agent that starts the page must not be handed the way to answer its own prompts. */
function plainOpening({ home, actor, now }: Context, binding: Binding): Opening {
  const url = localUrl(binding);
  if (isReadOnly(home)) return { url, advice: ['It is read-only, and runs no sweep.'] };
  const sign_in = isAgent(actor) ? undefined : pairingLink(url, issueToken(home, now()));
  return { url, sign_in, advice: ['For a phone, run `rooms serve --pair`.'] };
}

function describe({ url, sign_in, link, qr = [], advice = [] }: Opening): string {
  const offer = `To answer prompts and landings here, sign in (once, within ${TOKEN_MINUTES} minutes):`;
  const paragraphs = [
    [`The page is at ${bold(url)}`],
    sign_in ? [dim(offer), sign_in] : [],
    [...qr.map(whiteOnBlack), ...(link ? [link] : []), ...advice],
  ];
  return paragraphs
    .map((lines) => lines.join('\n'))
    .filter(Boolean)
    .join('\n\n');
}

/** On a light theme the code would come out inverted, which not every camera reads. */
function whiteOnBlack(row: string): string {
  return process.stdout.isTTY && !process.env.NO_COLOR ? `\x1b[97;40m${row}\x1b[0m` : row;
}
