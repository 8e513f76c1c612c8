import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod/mini';
import type { PromptAnswer } from '../../agents/common/hooks.ts';
import { refuse } from '../../base/errors.ts';
import { listed } from '../../base/text.ts';
import { changeRoom } from '../../change/change.ts';
import { requestSweep } from '../../change/sweep-request.ts';
import { receiptId } from '../../messages/receipts.ts';
import type { Prompt } from '../../room/activity.ts';
import { requireRoom } from '../../room/load.ts';
import { readMember } from '../../sessions/member.ts';
import { observeOne } from '../../sessions/observe.ts';
import { readPrompt, savePrompt, withPrompts } from '../../sessions/prompts.ts';
import { defineAction } from '../action.ts';
import { note, recordId, roomName } from '../inputs.ts';

const PICK_UP_MS = 10_000;

type PromptAnswered = { id: string; member: string; answer: string; receipt: string };

export const answerPrompt = defineAction({
  verb: 'answer',
  summary: "Answer an agent's permission prompt or question, which lets it go on.",
  input: z.object({ room: roomName, id: recordId, key: z.optional(z.string()), text: note }),
  async run(context, { room, id: typed, key: letter, text }): Promise<PromptAnswered> {
    const { home, actor } = context;
    const id = `Q${typed.slice(1).padStart(2, '0')}`;
    if (actor.kind !== 'owner')
      refuse(`Only the owner answers ${id}. It is in their inbox.`, 'forbidden');
    await requireRoom(home, room);
    const gone = () =>
      refuse(`${id} is not waiting: it was answered, or its agent moved on.`, 'changed');
    const member = readMember(home, room, readPrompt(home, room, id)?.member ?? '') ?? gone();
    const prompt =
      (await observeOne(home, member)).prompts.find((open) => open.id === id) ?? gone();
    const answer = { key: letter?.toLowerCase(), text: text?.trim() || undefined };
    const words = spell(prompt, answer);

    await withPrompts(home, room, () => {
      const stored = readPrompt(home, room, id);
      if (!stored || stored.answer) gone();
      else savePrompt(home, { ...stored, answer });
    });
    // The sweeper carries the answer to an agent on another machine.
    requestSweep(context);
    for (const deadline = Date.now() + PICK_UP_MS; readPrompt(home, room, id); await sleep(30)) {
      if (Date.now() > deadline) {
        refuse(`The agent has not taken the answer. See \`rooms attach ${room} ${member.name}\`.`);
      }
    }
    const logged = await changeRoom(context, room, (change) => {
      const text = `${id} (${member.name} ${prompt.title}): ${words}`;
      return change.announce({
        to: member.name,
        kind: 'answer',
        text,
        about: id,
        event: 'prompt',
        quiet: true,
      });
    });
    return { id, member: member.name, answer: words, receipt: receiptId(room, logged) };
  },
});

function spell(
  { id, room, member, options, freeText }: Prompt,
  { key, text }: PromptAnswer,
): string {
  if (options.length === 0 && !freeText) {
    refuse(`${id} does not fit on a card. Answer it with \`rooms attach ${room} ${member}\`.`);
  }
  const chosen = options.find((option) => option.key === key);
  if (chosen) return [chosen.label, text].filter(Boolean).join(': ');
  if (!key && text && freeText) return text;
  const choices = options.map((option) => `${option.key} (${option.label})`);
  return refuse(`${id} takes ${listed(choices, 'or')}.`);
}
