import { refuse } from '../base/errors.ts';
import type { Context } from '../change/context.ts';
import { describeStage } from '../room/landing.ts';
import { asKind, loadRecord } from '../room/load.ts';
import { shortCommit } from '../workspace/refs.ts';
import { advanceJob } from './job.ts';
import { landInTurn } from './landing-line.ts';

/** Sees a queued yes through, and says what it did. It refuses if the card has not landed. */
export async function awaitLanding(context: Context, room: string, id: string): Promise<string> {
  await landInTurn(context, room);
  // If the job's next step fails, the sweeper tries it again and reports it.
  await advanceJob(context, room).catch(() => {});
  const card = asKind(await loadRecord(context.home, room, id), 'card');
  const { doc, type } = card;
  const trouble = describeStage(card);
  if (trouble) refuse(`${trouble} See \`rooms status ${room}\`.`, 'changed');
  const verb = type === 'undo' ? `Backed ${doc.field('undoes')} out of` : 'Landed on';
  return `${verb} ${doc.field('base')} as ${shortCommit(doc.field('landed'))}.`;
}
