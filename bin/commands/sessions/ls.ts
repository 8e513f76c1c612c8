import { listSessions } from '../../../src/actions/sessions/view.ts';
import { span } from '../../../src/base/time.ts';
import type { Session } from '../../../src/room/activity.ts';
import { describeQuota } from '../../../src/room/quota.ts';
import { readQuota } from '../../../src/sessions/quota.ts';
import { defineCommand } from '../../cli/command.ts';
import { columns, dim } from '../../cli/style.ts';
import { nameOf, remarkOn, sessionJson } from './present.ts';

const HEADINGS = ['ROOM', 'MEMBER', 'STATE', 'FOR', 'SPEND', 'CONTEXT', 'SESSION', ''];

function row(session: Session): string[] {
  const { room, state, since, costUsd, contextPercent, target } = session;
  const place = session.session || '(its own terminal)';
  return [
    room,
    nameOf(session),
    state,
    since ? span(Date.now() - since) : '',
    costUsd ? `~$${costUsd.toFixed(2)}` : '',
    contextPercent === undefined ? '' : `${Math.round(contextPercent)}%`,
    target === 'local' ? place : `${place} on ${target}`,
    remarkOn(session),
  ];
}

export default defineCommand({
  summary: 'List sessions: their state, why, and what they have spent',
  args: ['room?'],
  flags: {
    target: { value: 'name', help: 'only those on this target' },
    all: { help: 'those of archived rooms too, as --json always has' },
  },
  examples: ['rooms ls', 'rooms ls export --json'],
  async run(context, { room }, { target, all, json: asJson }) {
    const sessions = await listSessions(context, { room, target, listedOnly: !all && !asJson });
    const table = columns([HEADINGS, ...sessions.map(row)]).replace(/.*/, (top) => dim(top));
    const none = 'No sessions. `rooms chat <room>` starts a lead.';
    const quota = readQuota(context.home, context.now());
    const parts = [sessions.length > 0 ? table : none, describeQuota(quota, context.now())];
    const json = sessions.map((session) => sessionJson({ ...session, quota }));
    return { text: parts.filter(Boolean).join('\n\n'), json };
  },
});
