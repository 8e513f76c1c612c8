import { refuse } from '../base/errors.ts';
import type { Context } from '../change/context.ts';
import { landingProgress } from '../describe/receipt.ts';
import { asKind, loadRecord } from '../room/load.ts';
import { advanceJob } from './job.ts';
import { landInTurn } from './landing-line.ts';

/** Sees a queued yes through, and says what it did. It refuses if the card has not landed. */
export async function awaitLanding(context: Context, room: string, id: string): Promise<string> {
  await landInTurn(context, room);
  // If the job's next step fails, the sweeper tries it again and reports it.
  await advanceJob(context, room).catch(() => {});
  const card = asKind(await loadRecord(context.home, room, id), 'card');
  const { stage, text = `${id} has not landed.` } = landingProgress(card) ?? {};
  return stage === 'landed' ? text : refuse(`${text} See \`rooms status ${room}\`.`, 'changed');
}
