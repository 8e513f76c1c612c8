import { ask } from '../../../src/actions/cards/ask.ts';
import { defineCommand } from '../../cli/command.ts';

export default defineCommand({
  summary: 'Raise a card',
  details:
    'A decision for the owner is either hard to undo (--door one) and waits, or reversible ' +
    '(--default) and goes ahead unless stopped. A worker uses `rooms need` instead.',
  args: ['room', 'question'],
  flags: {
    option: { short: 'o', value: 'text', repeats: true, help: 'an option: two to five' },
    door: { value: 'one|two', help: 'one: hard to undo; two: reversible' },
    default: { value: 'letter', help: 'the option that goes ahead by itself' },
    due: { value: 'time', help: 'when it does: 90m, 2h; less than 30m counts as 30m' },
    premise: { help: 'an assumption for the owner to confirm: yes or no' },
    todo: { help: 'a task for the owner' },
    steps: { value: 'text', repeats: true, help: "the task's steps" },
    text: { help: 'a question answered in free text' },
    decider: { value: 'role', help: "the team's own call: it does not reach the owner" },
    pick: { value: 'letter', help: "the team's recommendation" },
    'pick-reason': { value: 'text', help: 'why the team picks it' },
    why: { value: 'text', help: 'why it matters' },
    blocks: { value: 'ids', repeats: true, help: 'items that wait for the answer' },
    urgent: { value: 'text', help: 'the live risk that puts it first' },
    supersedes: { value: 'id', help: 'an earlier card that it replaces' },
  },
  examples: [
    'rooms ask export "Name of the flag?" -o --json -o "--format json" --door one --pick a',
    'rooms ask export "Sort by date?" -o Yes -o No --default a --due 90m',
  ],
  async run(context, args, { option, steps, door, json, ...flags }) {
    const card = await ask(context, {
      ...args,
      ...flags,
      options: option,
      steps: steps.join('\n'),
      door: door as 'one' | 'two' | undefined,
      pickReason: flags['pick-reason'],
    });
    return { json: card, text: `${card.id}: ${card.route}` };
  },
});
