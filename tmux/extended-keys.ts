// Without extended keys, tmux hands Shift+Enter to a program as a plain Enter.
import { type Server, tmux, tryTmux } from './server.ts';

const DECLINED = '@launched_keys_declined';

/** These options belong to the whole server. */
const TURN_ON = [
  ['set-option', '-s', 'extended-keys', 'on'],
  ['set-option', '-as', 'terminal-features', 'xterm*:extkeys'],
];

/** True when they are off, and the server's user has not yet said that they should stay so. */
export async function lacksExtendedKeys(server: Server): Promise<boolean> {
  const show = (option: string) => ['show-options', '-sqv', option];
  const { stdout } = await tryTmux(server, [show('extended-keys'), show(DECLINED)]);
  return stdout.trim() === 'off';
}

/** A no is remembered for as long as the server runs. */
export async function settleExtendedKeys(server: Server, isWanted: boolean): Promise<void> {
  await tmux(server, isWanted ? TURN_ON : [['set-option', '-s', DECLINED, 'yes']]);
}
