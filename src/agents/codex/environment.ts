import { executableAt } from '../common/executable.ts';
import type { Variables } from '../common/program.ts';

export const variables: Variables = {
  markers: ['CODEX_THREAD_ID'],
  conversation: 'CODEX_THREAD_ID',
  executable: 'CLAUDE_ROOMS_CODEX',
  configFolder: 'CODEX_HOME',
  noNetwork: 'CODEX_SANDBOX_NETWORK_DISABLED',
};

export function codexExecutable(env: NodeJS.ProcessEnv): string {
  return executableAt(env.CLAUDE_ROOMS_CODEX || 'codex');
}
