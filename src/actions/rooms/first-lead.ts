import { explain, refuse } from '../../base/errors.ts';
import type { Context } from '../../change/context.ts';
import { adoptLead } from '../sessions/adopt.ts';
import { startLead } from '../sessions/lead.ts';

type Wish = { room: string; session?: string; start?: boolean };

/**
 * Gives a new room its lead: one started for it, a named conversation, or the caller's own.
 * @returns A sentence on who leads it.
 */
export async function leadNewRoom(
  context: Context,
  { room, session, start }: Wish,
): Promise<string> {
  const { actor } = context;
  const chat = `\`rooms chat ${room}\``;
  if (start) {
    await startLead(context, { room }).catch((error) =>
      refuse(`The room is made, but its lead did not start. ${explain(error)} Then run ${chat}.`),
    );
    return `Its lead is at work. Watch with \`rooms\`, or talk to it with ${chat}.`;
  }
  const conversation = session ?? ('conversation' in actor ? actor.conversation : undefined);
  if (!conversation) return `Start its lead with ${chat}.`;
  try {
    const { warning } = await adoptLead(context, { room, conversation });
    return [`${session ? 'That' : 'This'} conversation leads it.`, warning]
      .filter(Boolean)
      .join(' ');
  } catch (error) {
    return `It has no lead yet. ${explain(error)}`;
  }
}
