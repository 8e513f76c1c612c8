// How programs other than Claude Code call our hooks.
import { join } from 'node:path';
import { quote } from '../../../tmux/script.ts';

const SCRIPT = 'plugin/clients/hook.sh';

/**
 * @param node For a hook in the user's own settings, whose PATH may have no Node. A session that
 * rooms starts brings its own hooks, which name none, and it ignores the others.
 */
export function clientHookCommand(
  root: string,
  client: string,
  event: string,
  node?: string,
): string {
  const words = ['sh', join(root, SCRIPT), client, event, ...(node ? [node] : [])];
  // Codex starts hooks through a shell, and the script takes its parent for the agent.
  return `${client === 'codex' ? 'exec ' : ''}${words.map(quote).join(' ')}`;
}

/** True for any copy of rooms, so that connecting again replaces one that has moved. */
export function isClientHook(command: string): boolean {
  return command.includes(SCRIPT);
}
