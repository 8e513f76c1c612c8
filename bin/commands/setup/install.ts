import { refuse } from '../../../src/base/errors.ts';
import { isAgent } from '../../../src/change/actor.ts';
import { linkLauncher } from '../../../src/setup/link.ts';
import { sandboxes } from '../../../src/setup/sandboxes.ts';
import { defineCommand } from '../../cli/command.ts';
import { confirm } from '../../cli/terminal.ts';

export default defineCommand({
  summary: 'Link rooms into ~/.local/bin, and let sandboxed agents write the home',
  details:
    "It changes an agent program's settings only with your consent, and keeps a .bak of them.",
  args: [],
  flags: { yes: { short: 'y', help: 'change the settings without asking' } },
  examples: ['rooms install'],
  async run({ home, actor }, _args, { yes }) {
    if (yes && isAgent(actor)) {
      refuse('An agent cannot widen its own sandbox. Run this in a terminal.', 'forbidden');
    }
    const lacking = (await sandboxes(home)).filter(({ missing }) => missing.length > 0);
    const { link, isOnPath, replaced } = linkLauncher(home);
    const lines = [`Linked ${link}${replaced ? ` (it pointed to ${replaced})` : ''}`];
    if (!isOnPath) lines.push('Add it to your PATH: export PATH="$HOME/.local/bin:$PATH"');

    let isChanged = false;
    for (const { file, key, missing, grant } of lacking) {
      const folders = missing.join(' and ');
      if (yes || (await confirm(`Add ${folders} to ${key} in ${file}?`))) {
        grant();
        isChanged = true;
        lines.push(`Added ${folders} to ${file}`);
      } else {
        lines.push(`Left ${file} alone. --yes lets sandboxed agents write ${folders}.`);
      }
    }
    return { json: { link, settings_changed: isChanged }, text: lines.join('\n') };
  },
});
