import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import type * as z from 'zod/mini';
import { refuse } from '../../src/base/errors.ts';
import { InvalidInput } from '../../src/base/schema.ts';

export const MAX_BODY_BYTES: number = 64 * 1024;

/** A form on another site cannot send this type, and a script there would have to ask first. */
const JSON_TYPE = /^application\/json\s*(?:;|$)/i;

/** A write's JSON. An empty body counts as `{}`, and a `null` as a key left out. */
export async function readBody<Schema extends z.ZodMiniType>(
  c: Context,
  schema: Schema,
): Promise<z.output<Schema>> {
  if (!JSON_TYPE.test(c.req.header('content-type') ?? '')) {
    throw new HTTPException(415, { message: 'Send the body as application/json.' });
  }
  const parsed = schema.safeParse(parseJson((await c.req.text()).trim() || '{}'));
  if (parsed.success) return parsed.data;
  throw new InvalidInput(parsed.error.issues);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text, (_key, value) => value ?? undefined);
  } catch {
    return refuse('The body is not valid JSON. Send one JSON object.', 'usage');
  }
}
