// Everything that a remote member can ask of the host, and what it gets back.
import * as z from 'zod/mini';
import type { ErrorKind } from '../../base/errors.ts';
import type { Message } from '../../messages/message.ts';

/** A repeat with the same id changes nothing twice, even after the host has crashed. */
const id = z.string().check(z.maxLength(64));

export const requestSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('hello'), hasAgent: z.optional(z.boolean()) }),
  z.object({ kind: z.literal('log'), after: z.int() }),
  z.object({
    kind: z.literal('command'),
    id,
    argv: z.array(z.string()),
    stdin: z.optional(z.string()),
    author: z.optional(z.string()),
  }),
  z.object({
    kind: z.literal('tool'),
    id,
    verb: z.string(),
    input: z.record(z.string(), z.unknown()),
  }),
  z.object({
    kind: z.literal('hook'),
    id,
    event: z.string().check(z.maxLength(32)),
    payload: z.record(z.string(), z.unknown()),
    /** The agent's process on its own machine. */
    pid: z.optional(z.int()),
    /** An earlier hook ended without its reply, so what that reply held was never heard. */
    missed: z.optional(z.boolean()),
  }),
]);

export type Request = z.infer<typeof requestSchema>;
export type RequestOf<Kind> = Extract<Request, { kind: Kind }>;

export type Results = {
  hello: { room: string; member: string; logKey: string };
  log: Message[];
  command: { stdout: string; exitCode: number };
  tool: unknown;
  /** `more` says that messages are left, for which the bell must ring again. */
  hook: { output: string; more: boolean };
};

export type Reply = { result: unknown } | { error: string; kind: ErrorKind };
