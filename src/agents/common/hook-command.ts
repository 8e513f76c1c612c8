// The command by which a program calls our hooks, unless it loads the plugin.
import { join } from 'node:path';
import { quote } from '../../../tmux/script.ts';
import type { HookEvent } from './hooks.ts';

const SCRIPT = 'plugin/clients/hook.sh';

/**
 * @param isUsers For a hook in the user's own settings. A session that rooms starts brings its own
 * hooks, and ignores those.
 */
export function hookCommand(
  root: string,
  program: string,
  event: HookEvent,
  isUsers = false,
): string {
  return ['sh', join(root, SCRIPT), program, event, ...(isUsers ? ['user'] : [])]
    .map(quote)
    .join(' ');
}

/** True for any copy of rooms, so that connecting again replaces one that has moved. */
export function isOurHook(command: string): boolean {
  return command.includes(SCRIPT);
}
