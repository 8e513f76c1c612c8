// The inputs that name a member, or choose how it is started.
import * as z from 'zod/mini';
import { EFFORTS, PERMISSION_MODES } from '../base/config-schema.ts';
import { normalMemberName } from '../sessions/lookup.ts';
import { note, roomName } from './inputs.ts';

export const memberName = z
  .string()
  .check(z.minLength(1), z.maxLength(64), z.overwrite(normalMemberName));

export const memberAddress = { room: roomName, member: memberName };

export const seconds = z.optional(z.number().check(z.gte(0)));

/** A leading dash would make it a flag of the program that it is handed to. */
const word = z.optional(
  z
    .string()
    .check(
      z.maxLength(200),
      z.regex(/^[^-\p{Cc}]\P{Cc}*$/u, 'must be one line, with no leading dash'),
    ),
);

export const choiceInputs = {
  tier: word,
  model: word,
  effort: z.optional(z.enum(EFFORTS)),
  permissionMode: z.optional(z.enum(PERMISSION_MODES)),
  backend: word,
  target: word,
  title: word,
  brief: note,
};
