// How a call crosses the broker. The caller repeats its request until it has the reply. The host
// runs a request once, and answers each repeat with `working` or with the same reply.
import * as z from 'zod/mini';
import { nonceOf } from './seal.ts';

/** Room for a record of 1 MiB that is all escapes, sealed. */
export const LARGEST_REQUEST: number = 4 * 1024 * 1024;
const ENVELOPE_LENGTH = 400;

const name = z.string().check(z.regex(/^[\w-]{1,64}$/));
const count = z.int().check(z.gte(0), z.lte(10_000));
const piece = z.object({ of: name, index: count, total: count, text: z.string() });

type Piece = z.infer<typeof piece>;

export const toHost = z.object({
  token: name,
  /** Where the reply goes. */
  from: name,
  call: name,
  /** Absent when the caller no longer wants the reply. */
  piece: z.optional(piece),
  again: z.optional(z.boolean()),
});

export const toCaller = z.object({
  call: name,
  state: z.enum(['working', 'answered', 'refused']),
  piece: z.optional(piece),
});

export type ToHost = z.infer<typeof toHost>;
export type ToCaller = z.infer<typeof toCaller>;

/** Anyone with the broker's login can send anything, so a malformed packet is ignored. */
export function parsePacket<Packet>(schema: z.ZodMiniType<Packet>, text: string) {
  try {
    return schema.safeParse(JSON.parse(text)).data;
  } catch {
    return undefined;
  }
}

export function piecesOf(sealed: string, largest: number): Piece[] {
  const length = largest - ENVELOPE_LENGTH;
  const total = Math.ceil(sealed.length / length);
  return Array.from({ length: total }, (_, index) => ({
    of: nonceOf(sealed),
    index,
    total,
    text: sealed.slice(index * length, (index + 1) * length),
  }));
}

/** Joins the pieces of one text, in whatever order and however often they come. */
export class Pieces {
  readonly #texts = new Map<number, string>();
  #of = '';
  length = 0;

  /** Gives the whole text once it has every piece. */
  add({ of, index, total, text }: Piece): string | undefined {
    // A host that has restarted seals its reply again.
    if (of !== this.#of) this.clear();
    this.#of = of;
    if (!this.#texts.has(index)) this.length += text.length;
    this.#texts.set(index, text);
    if (this.#texts.size < total) return undefined;
    const whole = Array.from({ length: total }, (_, each) => this.#texts.get(each)).join('');
    this.clear();
    return whole;
  }

  clear(): void {
    this.#texts.clear();
    this.length = 0;
  }
}
