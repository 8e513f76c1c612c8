// The broker as a target sees it, which may be another address or none at all.
import { runProgram } from '../../../tmux/script.ts';
import { oneLine } from '../../base/text.ts';
import type { Home } from '../../record/home.ts';
import { machineOf } from '../../sessions/machine.ts';
import { type Address, targetSetting } from '../../sessions/targets.ts';
import { addressOf, type Broker, brokerInConfig, nameOf } from '../transports/broker.ts';
import type { Lack } from './survey.ts';

/** Longer than the remote rooms' own time-out, so that its error message is the one reported. */
const TRIAL_MS = 60_000;

function brokerFor(home: Home, target: string): Broker {
  const { transport = { kind: 'nats' } } = home.config();
  const url = targetSetting(home, target).broker_url ?? transport.url;
  return brokerInConfig(home, { ...transport, url });
}

/** The value of ROOMS_REMOTE on a target. */
export function remoteAddressOn(home: Home, target: string): string {
  return addressOf(brokerFor(home, target));
}

/** Runs rooms on a target. `failure` is its one line, if it failed. */
export async function tryRoomsOnTarget(
  home: Home,
  address: Address,
  words: string[],
  env: NodeJS.ProcessEnv,
): Promise<{ stdout: string; failure?: string }> {
  const machine = machineOf(home, address);
  const { code, stdout, stderr } = await runProgram(
    machine.target,
    { argv: ['rooms', ...words], cwd: '/', env: { ...machine.env, ...env }, cleanEnv: false },
    TRIAL_MS,
  );
  const failure = oneLine(stderr).replace(/^rooms: |\.$/g, '') || `rooms exited with ${code}`;
  return { stdout, failure: code === 0 ? undefined : failure };
}

/** Logs in to the broker from a target that has been surveyed. */
export async function brokerLackOn(home: Home, address: Address): Promise<Lack | undefined> {
  const ROOMS_REMOTE = remoteAddressOn(home, address.target);
  const { stdout, failure } = await tryRoomsOnTarget(home, address, ['remote', 'broker'], {
    ROOMS_REMOTE,
  });
  if (failure) return { text: 'cannot use the broker', fix: failure };
  const cause = /^unreachable=(.*)$/m.exec(stdout)?.[1];
  if (cause === undefined) return undefined;
  return {
    text: `cannot reach the broker at ${nameOf(brokerFor(home, address.target))} (${cause})`,
    fix: 'Check that it runs. If it has another address from there, give that as "broker_url"',
  };
}
