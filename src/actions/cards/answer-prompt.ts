import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod/mini';
import type { PromptAnswer } from '../../agents/common/hooks.ts';
import { refuse } from '../../base/errors.ts';
import { listed } from '../../base/text.ts';
import { changeRoom } from '../../change/change.ts';
import { requestSweep } from '../../change/sweep-request.ts';
import { receiptId } from '../../messages/receipts.ts';
import { addAllowed } from '../../project/allowed.ts';
import type { Home } from '../../record/home.ts';
import { FOR_REPO, FOR_ROOM, type Prompt } from '../../room/activity.ts';
import { requireRoom } from '../../room/load.ts';
import { spellAnswers } from '../../room/questions.ts';
import { readMember } from '../../sessions/member.ts';
import { observeOne } from '../../sessions/observe.ts';
import { readPrompt, type StoredPrompt, savePrompt, withPrompts } from '../../sessions/prompts.ts';
import { defineAction } from '../action.ts';
import { note, recordId, roomName } from '../inputs.ts';

const PICK_UP_MS = 10_000;

type PromptAnswered = { id: string; member: string; answer: string; receipt: string };

export const answerPrompt = defineAction({
  verb: 'answer',
  summary: "Answer an agent's permission prompt or question, which lets it go on.",
  input: z.object({
    room: roomName,
    id: recordId,
    key: z.optional(z.string()),
    text: note,
    answers: z.optional(z.array(z.string())),
  }),
  async run(context, { room, id: typed, key: letter, text, answers }): Promise<PromptAnswered> {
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
    const given = { key: letter?.toLowerCase(), text: text?.trim() || undefined, answers };
    const { answer, words } = checked(prompt, given);

    await withPrompts(home, room, () => {
      const stored = readPrompt(home, room, id);
      if (!stored || stored.answer) return gone();
      savePrompt(home, { ...stored, answer });
      keepRules(home, stored, answer);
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

function checked(prompt: Prompt, given: PromptAnswer): { answer: PromptAnswer; words: string } {
  const { id, options, freeText, questions, rules } = prompt;
  const { key, text } = given;
  if (questions) {
    const typed = given.answers ?? [key ?? text ?? ''];
    // A note goes with the last answer, since the agent takes nothing but answers.
    const note = given.answers || key ? text : undefined;
    const answers = spellAnswers(questions, typed);
    if (note) answers.push(`${answers.pop()}: ${note}`);
    return { answer: { answers }, words: answers.join('; ') };
  }
  if (given.answers) refuse(`${id} takes one answer. Put quotes around your own words.`, 'usage');
  const chosen = options.find((option) => option.key === key);
  if (chosen) {
    const added = key === FOR_ROOM.key || key === FOR_REPO.key ? rules?.join(', ') : undefined;
    return { answer: given, words: [chosen.label, added, text].filter(Boolean).join(': ') };
  }
  if (!key && text && freeText) return { answer: given, words: text };
  const choices = options.map((option) => `${option.key} (${option.label})`);
  return refuse(`${id} takes ${listed(choices, 'or')}.`);
}

function keepRules(home: Home, { room, repo, rules = [] }: StoredPrompt, { key }: PromptAnswer) {
  for (const rule of rules) {
    if (key === FOR_ROOM.key) addAllowed(home, rule, { room });
    if (key === FOR_REPO.key && repo) addAllowed(home, rule, { repo });
  }
}
