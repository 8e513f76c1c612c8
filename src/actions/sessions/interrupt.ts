import * as z from 'zod/mini';
import { endTurn } from '../../launch/interrupt.ts';
import { observeMember } from '../../sessions/lookup.ts';
import { defineAction } from '../action.ts';
import { memberAddress } from '../member-inputs.ts';

export const interrupt = defineAction({
  verb: 'interrupt',
  summary: "End a member's turn now, as Esc does.",
  input: z.object(memberAddress),
  run: async ({ home }, address) => endTurn(home, await observeMember(home, address)),
});
