import { spawnSync } from 'node:child_process';
import { beginEdit } from '../../../src/actions/record/editor.ts';
import { replaceRecord } from '../../../src/actions/record/replace-record.ts';
import { refuse } from '../../../src/base/errors.ts';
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
    const target = { ...args, section, force };
    const id = normalId(args.id);
    let changed = true;
    if (stdin)
      await replaceRecord(context, {
        ...target,
        text: context.stdin ?? (await readStdin(MAX_RECORD_BYTES)),
      });
    else {
      const { VISUAL, EDITOR } = context.home.env;
      if (!isInteractive() && !VISUAL && !EDITOR) refuse('No terminal for an editor. Use --stdin.');
      const session = await beginEdit(context, target);
      const [program, ...words] = session.argv;
      const { status } = spawnSync(program, words, { stdio: 'inherit' });
      if (status !== 0) refuse(`The editor failed, so ${id} is unchanged. Check $EDITOR.`);
      changed = await session.finish();
    }
    return { json: { id, changed }, text: `${id}: ${changed ? 'saved' : 'unchanged'}` };
  },
});
