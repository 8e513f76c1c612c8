import { grantSandboxAccess, sandboxAccess } from '../../../src/agents/claude/sandbox.ts';
import { refuse } from '../../../src/base/errors.ts';
import { isAgent } from '../../../src/change/actor.ts';
import { linkLauncher } from '../../../src/setup/link.ts';
import { defineCommand } from '../../cli/command.ts';
import { confirm } from '../../cli/terminal.ts';

export default defineCommand({
  summary: 'Link rooms into ~/.local/bin, and let sandboxed agents write the home',
  details: "It changes Claude Code's settings only with your consent, and keeps a .bak of them.",
  args: [],
  flags: { yes: { short: 'y', help: 'change the settings without asking' } },
  examples: ['rooms install'],
  async run({ home, actor }, _args, { yes }) {
    if (yes && isAgent(actor)) {
      refuse('An agent cannot widen its own sandbox. Run this in a terminal.', 'forbidden');
    }
    const access = sandboxAccess(home);
    const { link, isOnPath, replaced } = linkLauncher(home);
    const folders = access.missing.join(' and ');
    const question = `Add ${folders} to sandbox.filesystem.allowWrite in ${access.file}?`;
    const isGranted = access.missing.length > 0 && (yes || (await confirm(question)));
    if (isGranted) grantSandboxAccess(access);

    const lines = [
      `Linked ${link}${replaced ? ` (it pointed to ${replaced})` : ''}`,
      !isOnPath && 'Add it to your PATH: export PATH="$HOME/.local/bin:$PATH"',
      isGranted && `Added ${folders} to ${access.file}`,
      !isGranted &&
        folders &&
        `Left ${access.file} alone. --yes lets sandboxed agents write ${folders}.`,
    ];
    return { json: { link, settings_changed: isGranted }, text: lines.filter(Boolean).join('\n') };
  },
});
