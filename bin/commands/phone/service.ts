import {
  installService,
  type ServiceReport,
  uninstallService,
} from '../../../src/actions/phone/service.ts';
import { refuse } from '../../../src/base/errors.ts';
import { didYouMean } from '../../../src/base/text.ts';
import { defineCommand } from '../../cli/command.ts';
import { yellow } from '../../cli/style.ts';
import { BINDING_FLAGS, bindingFrom } from './binding.ts';

export default defineCommand({
  summary: 'Keep `rooms serve` running as a systemd user unit or a launchd agent',
  args: ['action'],
  flags: BINDING_FLAGS,
  details:
    'The action is install or uninstall. The service keeps the PATH and the ROOMS_ settings of the shell that installs it, so install again after changing them.',
  examples: ['ROOMS_USERS=you@example.com rooms service install', 'rooms service uninstall'],
  async run(context, { action }, flags) {
    if (action === 'install') {
      const json = await installService(context, bindingFrom(context.home, flags));
      return { json, text: describe(`Installed ${json.file}`, json) };
    }
    if (action === 'uninstall') {
      const json = await uninstallService(context, {});
      const done = json.changed ? `Removed ${json.file}` : 'No service is installed.';
      return { json, text: describe(done, json) };
    }
    const hint = didYouMean(action, ['install', 'uninstall']);
    return refuse(`The action is install or uninstall.${hint}`, 'usage');
  },
});

function describe(done: string, { trouble, advice }: ServiceReport): string {
  return [done, ...(trouble ? [yellow(trouble)] : []), ...advice].join('\n');
}
