import { join } from 'node:path';
import { quote } from '../../../tmux/script.ts';
import type { Home } from '../../record/home.ts';
import type { Start } from '../common/adapter.ts';
import type { Flag } from './version.ts';

/** This rule is dropped, since it would also allow `rooms exclusive`, which runs anything. */
const EVERY_VERB = /^Bash\(rooms[ :]\*\)$/;
const PLUGIN_TOOLS = 'mcp__plugin_rooms_rooms';

/** A plugin's SessionEnd hook otherwise gets 1.5 seconds, whatever its own `timeout` says. */
const TIME_TO_END = { CLAUDE_CODE_SESSIONEND_HOOKS_TIMEOUT_MS: '10000' };

/** Claude Code keeps few flags across a resume, so every start passes them all. */
export function claudeFlags(start: Start, installRoot: string, home: Home): Flag[] {
  const plugin = join(installRoot, 'plugin');
  const flag = (name: string, value: string | undefined): Flag[] => (value ? [[name, value]] : []);
  const oneShot: Flag[] = start.oneShot ? [['--print']] : [];
  return [
    ...oneShot,
    ...flag('--resume', start.resume),
    // Without this, a resumed conversation keeps the instructions it began with.
    ...flag('--system-prompt-snapshot', start.resume && 'off'),
    ...flag('--name', start.title),
    ...flag('--plugin-dir', start.plugin ? plugin : undefined),
    ...flag('--model', start.model),
    ...flag('--effort', start.effort),
    ...flag('--permission-mode', start.permissionMode),
    ...flag('--settings', JSON.stringify(settingsFor(start, plugin, home))),
    ...flag('--append-system-prompt', start.instructions),
  ];
}

/**
 * Claude Code falls back to manual mode without a word when a policy or the model rules out `auto`.
 * Its hooks are told the mode, and these start Node only when it is that one.
 */
function autoModeCheck(plugin: string) {
  const report = `printf %s "$input" | sh ${quote(join(plugin, 'hooks/hook.sh'))} manual-mode`;
  const command = `input=$(cat); case $input in *'"permission_mode":"default"'*) ${report} ;; esac; exit 0`;
  const hooks = [{ hooks: [{ type: 'command', command }] }];
  return { UserPromptSubmit: hooks, PermissionRequest: hooks };
}

function settingsFor(start: Start, plugin: string, home: Home) {
  const { verbs, permissions, folders, permissionMode } = start;
  const verbRules = verbs.flatMap((verb) => [`Bash(rooms ${verb})`, `Bash(rooms ${verb} *)`]);
  const otherRules = permissions.allow.filter((rule) => !EVERY_VERB.test(rule));
  return {
    permissions: {
      ...permissions,
      allow: [...verbRules, PLUGIN_TOOLS, ...otherRules],
      additionalDirectories: folders,
    },
    env: TIME_TO_END,
    hooks: permissionMode === 'auto' ? autoModeCheck(plugin) : undefined,
    sandbox: { filesystem: { allowWrite: [home.root, home.state] } },
    statusLine: {
      type: 'command',
      command: `${quote(join(plugin, 'bin/rooms'))} hook status-line`,
    },
  };
}
