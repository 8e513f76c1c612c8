import { deleteRoom } from '../../../src/actions/rooms/delete.ts';
import { defineCommand } from '../../cli/command.ts';

export default defineCommand({
  summary: deleteRoom.summary,
  details:
    "Its sessions, worktrees, branches and state go, and its record stays in the home's git history. It refuses while it has work that has not landed.",
  args: ['room'],
  flags: { discard: { help: 'delete that work too, after a backup under refs/rooms/backup/' } },
  examples: ['rooms delete exprot'],
  async run(context, { room }, { discard }) {
    const result = await deleteRoom(context, { room, discard });
    const backups = result.removed.flatMap(({ member, branch, backup }) =>
      backup ? `The work of ${branch ?? member} is kept as ${backup}.` : [],
    );
    return { json: result, text: [`${result.room}: deleted.`, ...backups].join('\n') };
  },
});
