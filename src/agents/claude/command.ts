import { join } from 'node:path';
import { quote } from '../../../tmux/script.ts';
import type { Home } from '../../record/home.ts';
import type { Start } from '../common/adapter.ts';

/** This rule is dropped, since it would also allow `rooms exclusive`, which runs anything. */
const EVERY_VERB = /^Bash\(rooms[ :]\*\)$/;
const PLUGIN_TOOLS = 'mcp__plugin_rooms_rooms';

/** Claude Code keeps few flags across a resume, so every start passes them all. */
export function claudeArguments(start: Start, installRoot: string, home: Home): string[] {
  const plugin = join(installRoot, 'plugin');
  const flag = (name: string, value: string | undefined) => (value ? [name, value] : []);
  return [
    ...(start.oneShot ? ['--print'] : []),
    // Without the second flag, a resumed conversation keeps the instructions it began with.
    ...(start.resume ? ['--resume', start.resume, '--system-prompt-snapshot', 'off'] : []),
    ...flag('--name', start.title),
    ...flag('--plugin-dir', start.plugin ? plugin : undefined),
    ...flag('--model', start.model),
    ...flag('--effort', start.effort),
    ...flag('--permission-mode', start.permissionMode),
    ...flag('--settings', JSON.stringify(settingsFor(start, plugin, home))),
    ...flag('--append-system-prompt', start.instructions),
    ...start.args,
    ...flag('--', start.kickoff),
  ];
}

function settingsFor({ verbs, permissions, folders }: Start, plugin: string, home: Home) {
  const verbRules = verbs.flatMap((verb) => [`Bash(rooms ${verb})`, `Bash(rooms ${verb} *)`]);
  const otherRules = permissions.allow.filter((rule) => !EVERY_VERB.test(rule));
  return {
    permissions: {
      ...permissions,
      allow: [...verbRules, PLUGIN_TOOLS, ...otherRules],
      additionalDirectories: folders,
    },
    sandbox: { filesystem: { allowWrite: [home.root, home.state] } },
    statusLine: {
      type: 'command',
      command: `${quote(join(plugin, 'bin/rooms'))} hook status-line`,
    },
  };
}
