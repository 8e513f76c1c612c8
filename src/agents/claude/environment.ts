import { join } from 'node:path';
import { pathsFrom } from '../../base/paths.ts';
import { executableAt } from '../common/executable.ts';
import type { Variables } from '../common/program.ts';

export const variables: Variables = {
  markers: ['CLAUDECODE'],
  conversation: 'CLAUDE_CODE_SESSION_ID',
  perSession: [
    /^CLAUDE_(EFFORT|PROJECT_DIR|ENV_FILE|PLUGIN_ROOT|PLUGIN_DATA)$/,
    /^CLAUDE_CODE_(SESSION_|CHILD_|MESSAGING_|STARTER_|ENTRYPOINT$|EXECPATH$|SSE_PORT$)/,
  ],
  executable: 'CLAUDE_ROOMS_CLAUDE',
  configFolder: 'CLAUDE_CONFIG_DIR',
  tmpdir: 'CLAUDE_CODE_TMPDIR',
};

export function claudeExecutable(env: NodeJS.ProcessEnv): string {
  return executableAt(env.CLAUDE_ROOMS_CLAUDE || 'claude');
}

export function configFolder(env: NodeJS.ProcessEnv): string {
  return env.CLAUDE_CONFIG_DIR || join(pathsFrom(env).user, '.claude');
}
