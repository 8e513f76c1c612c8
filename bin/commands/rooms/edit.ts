import { spawnSync } from 'node:child_process';
import { replaceRecord } from '../../../src/actions/rooms/edit.ts';
import { beginEdit, type EditTarget } from '../../../src/actions/rooms/editor.ts';
import { refuse } from '../../../src/base/errors.ts';
import type { Context } from '../../../src/change/context.ts';
import { MAX_RECORD_BYTES, normalId } from '../../../src/record/layout.ts';
import { defineCommand } from '../../cli/command.ts';
import { isInteractive, readStdin } from '../../cli/terminal.ts';

export default defineCommand({
  summary: 'Edit a record in $EDITOR, or replace it from stdin',
  details:
    'The id may also be BRIEF, NOW or PRD. Input with no front matter replaces the body and keeps the fields.',
  args: ['room', 'id'],
  flags: {
    section: { value: 'name', help: 'only this section' },
    stdin: { help: 'read the new text from standard input' },
    force: { help: 'skip the checks, as with `rooms set`' },
  },
  examples: [
    'rooms edit export BRIEF',
    'echo "In: the CLI" | rooms edit export BRIEF --section Scope --stdin',
  ],
  async run(context, args, { section, stdin, force }) {
    const target = { ...args, id: normalId(args.id), section, force };
    const changed = await (stdin ? fromStdin : inEditor)(context, target);
    const { id } = target;
    return { json: { id, changed }, text: `${id}: ${changed ? 'saved' : 'unchanged'}` };
  },
});

async function fromStdin(context: Context, target: EditTarget): Promise<boolean> {
  const text = context.stdin ?? (await readStdin(MAX_RECORD_BYTES));
  await replaceRecord(context, { ...target, text });
  return true;
}

async function inEditor(context: Context, target: EditTarget): Promise<boolean> {
  const { VISUAL, EDITOR } = context.home.env;
  if (!isInteractive() && !VISUAL && !EDITOR) refuse('No terminal for an editor. Use --stdin.');
  const session = await beginEdit(context, target);
  const [program, ...words] = session.argv;
  const hasFailed = spawnSync(program, words, { stdio: 'inherit' }).status !== 0;
  const changed = await session.finish(hasFailed);
  if (hasFailed) refuse(`The editor failed, so ${target.id} is unchanged. Check $EDITOR.`);
  return changed;
}
