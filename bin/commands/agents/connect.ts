import { connectClient, type FileChange } from '../../../src/actions/agents/connect.ts';
import { DEFAULT_BACKEND, oneOf, PROGRAMS, setupOf } from '../../../src/agents/registry.ts';
import { refuse } from '../../../src/base/errors.ts';
import { defineCommand } from '../../cli/command.ts';
import { confirm, isInteractive } from '../../cli/terminal.ts';

export default defineCommand({
  summary: `Let your own ${oneOf(PROGRAMS, 'label')} take part in rooms`,
  details:
    `The client is ${oneOf(PROGRAMS, 'name')}. It lists the files and asks first, keeps a .bak of ` +
    'each, and leaves everything else in them as it is. Sessions that rooms starts need none of this.',
  args: ['client'],
  flags: {
    yes: { short: 'y', help: 'do not ask' },
    undo: { help: 'take rooms out of those files again' },
  },
  examples: [`rooms connect ${DEFAULT_BACKEND}`, `rooms connect ${DEFAULT_BACKEND} --undo`],
  standalone: true,
  async run(context, args, { yes, undo }) {
    const client = args.client.toLowerCase();
    const planned = await connectClient(context, { client, undo });
    if (planned.length === 0) {
      const text = `${client} is ${undo ? 'not' : 'already'} connected. Nothing was changed.`;
      return { json: { client, changed: [] }, text };
    }
    if (!yes) await askFirst(planned, undo);
    const changed = await connectClient(context, { client, undo, apply: true });
    const lines = changed.map(
      ({ file, what, backup }) =>
        `${undo ? `Removed ${what} from` : `Added ${what} to`} ${file}${backup ? ` (backup: ${backup})` : ''}`,
    );
    return {
      json: { client, changed },
      text: [...lines, undo ? '' : (await setupOf(client)).nextStep].join('\n'),
    };
  },
});

async function askFirst(planned: FileChange[], undo: boolean): Promise<void> {
  if (!isInteractive()) {
    const files = planned.map(({ file }) => file).join(', ');
    refuse(`This would change ${files}, and there is no terminal to ask on. Add --yes to agree.`);
  }
  const lines = planned.map(({ file, what }) => `  ${file}: ${undo ? 'remove' : 'add'} ${what}`);
  process.stdout.write(`This will change:\n${lines.join('\n')}\n`);
  if (!(await confirm('Go ahead?'))) refuse('Nothing was changed.');
}
