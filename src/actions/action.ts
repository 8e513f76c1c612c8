import type * as z from 'zod/mini';
import { InvalidInput } from '../base/schema.ts';
import type { Context } from '../change/context.ts';
import { requireAllowed, type VerbName } from '../change/verbs.ts';

type Definition<Schema extends z.ZodMiniObject, Result> = {
  /** Its row in the registry, which says who may use it. */
  verb: VerbName;
  summary: string;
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
    if (!parsed.success) throw new InvalidInput(parsed.error.issues);
    const room = typeof parsed.data.room === 'string' ? parsed.data.room : undefined;
    requireAllowed(context.actor, described.verb, room);
    return run(context, parsed.data);
  }
  return Object.assign(call, described);
}
