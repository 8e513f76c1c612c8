import type * as z from 'zod/mini';
import { refuse } from '../base/errors.ts';
import { describeIssue } from '../base/schema.ts';
import { type Actor, type ActorKind, kindIn } from '../change/actor.ts';
import type { Context } from '../change/context.ts';

type Definition<Schema extends z.ZodMiniObject, Result> = {
  /** The command's name, where it has one. */
  verb: string;
  summary: string;
  who: readonly ActorKind[];
  input: Schema;
  run(context: Context, input: z.output<Schema>): Promise<Result>;
};

/** A verb, written once. Calling it checks the input and the caller, and then runs it. */
export type Action<Schema extends z.ZodMiniObject = z.ZodMiniObject, Result = unknown> = Omit<
  Definition<Schema, Result>,
  'run'
> &
  ((context: Context, input: z.input<Schema>) => Promise<Result>);

export function defineAction<Schema extends z.ZodMiniObject, Result>({
  run,
  ...described
}: Definition<Schema, Result>): Action<Schema, Result> {
  async function call(context: Context, typed: z.input<Schema>): Promise<Result> {
    const parsed = described.input.safeParse(typed, { reportInput: true });
    if (!parsed.success) refuse(`${parsed.error.issues.map(describeIssue).join('; ')}.`, 'usage');
    const room = typeof parsed.data.room === 'string' ? parsed.data.room : undefined;
    requireAllowed(context.actor, room, described);
    return run(context, parsed.data);
  }
  return Object.assign(call, described);
}

function requireAllowed(
  actor: Actor,
  room: string | undefined,
  { verb, who }: { verb: string; who: readonly ActorKind[] },
): void {
  if (actor.kind === 'remote' && room !== undefined && room !== actor.room) {
    refuse(`This token is for ${actor.room} only. Ask for an invitation to ${room}.`, 'forbidden');
  }
  if (who.includes(kindIn(actor, room))) return;
  if (who.includes('lead')) {
    refuse(`\`rooms ${verb}\` is for the lead or the owner. Ask with \`rooms tell\`.`, 'forbidden');
  }
  if (who.includes('owner')) {
    refuse(`\`rooms ${verb}\` is for the owner, from their own terminal. Ask them.`, 'forbidden');
  }
  refuse(`\`rooms ${verb}\` works only from inside an agent's conversation.`, 'forbidden');
}
