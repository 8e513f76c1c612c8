import { type Changes, showChanges } from '../../../src/actions/merging/diff.ts';
import { listed } from '../../../src/base/text.ts';
import { defineCommand } from '../../cli/command.ts';
import { bold, columns, cyan, green, red } from '../../cli/style.ts';

export default defineCommand({
  summary: showChanges.summary,
  args: ['room', 'id?'],
  flags: { stat: { help: 'list the files, without the patch' } },
  examples: ['rooms diff export T02', 'rooms diff export --stat'],
  async run(context, args, { stat }) {
    const changes = await showChanges(context, args);
    const { title, summary, uncommitted, truncated } = changes;
    if (uncommitted.length > 0)
      context.progress(`Not committed, so not shown: ${listed(uncommitted)}`);
    if (truncated && !stat)
      context.progress('The patch is too large to show whole. Use git for it.');
    const body = () => (stat || !changes.patch ? fileList(changes) : coloured(changes.patch));
    return { text: () => `${bold(`${title}: ${summary}`)}\n${body()}`, json: changes };
  },
});

function fileList({ files }: Changes): string {
  const rows = files.map(({ path, from, added, removed, binary }) => [
    binary ? 'binary' : `+${added} -${removed}`,
    from ? `${from} → ${path}` : path,
  ]);
  return columns(rows, '  ');
}

function coloured(patch: string): string {
  return patch.replaceAll('\r', '').replace(/^(?:diff |[-+@]).*/gm, (line) => {
    if (/^(?:diff |\+\+\+ |--- )/.test(line)) return bold(line);
    if (line.startsWith('@')) return cyan(line);
    return line.startsWith('+') ? green(line) : red(line);
  });
}
