import { join } from 'node:path';
import * as z from 'zod/mini';
import { refuse, refuseOn } from '../../base/errors.ts';
import { MINUTE, parseDuration, parseTime, span, stamp } from '../../base/time.ts';
import { SHORTEST_WAIT_MS } from '../../cards/defaults.ts';
import { isAgent, STEERING } from '../../change/actor.ts';
import { openCard, supersedeCard } from '../../change/cards.ts';
import { type Change, changeRoom } from '../../change/change.ts';
import type { Context } from '../../change/context.ts';
import { namesOwner, onlyOwnerAnswers } from '../../room/card.ts';
import { CARD_KINDS, type CardType } from '../../room/card-kinds.ts';
import { OPTION_KEYS } from '../../room/card-sections.ts';
import { closedObjection } from '../../room/item-rules.ts';
import { humanName } from '../../room/load.ts';
import { defineAction } from '../action.ts';
import { flag, length, note, recordId, recordIds, roomName, title } from '../inputs.ts';

const MAX_OPTION_LENGTH = 80;

const letter = z.optional(z.string().check(z.toLowerCase()));

const question = z.object({
  room: roomName,
  question: title,
  options: z.optional(z.array(title)),
  door: z.optional(z.enum(['one', 'two'])),
  default: letter,
  due: z.optional(length),
  premise: flag,
  todo: flag,
  steps: note,
  text: flag,
  decider: z.optional(title),
  pick: letter,
  pickReason: note,
  why: note,
  blocks: z.optional(recordIds),
  urgent: note,
  supersedes: z.optional(recordId),
});

type Question = z.output<typeof question>;
export type Asked = { id: string; path: string; route: string };

export const ask = defineAction({
  verb: 'ask',
  summary: 'Raise a card: a decision, a premise, a task for the owner or a free-text question',
  input: question,
  async run(context, input): Promise<Asked> {
    const { decider = 'human', blocks = [] } = input;
    const isOwners = namesOwner(decider, humanName(context.home));
    if (isOwners && !STEERING.includes(context.actor.kind)) {
      refuse('Only the lead asks the owner. Tell the lead with `rooms need`.', 'forbidden');
    }
    const type = typeOf(input);
    const options = optionsFor(type, input);
    const door = input.door ?? (type === 'decision' ? 'two' : 'one');
    const due = dueTime(context, input, isOwners && type === 'decision' && door === 'two');

    return changeRoom(context, input.room, async (change) => {
      refuseOn(closedObjection(await change.room()));
      for (const id of blocks) await change.item(id);
      const replaced = input.supersedes && (await replaceable(change, input.supersedes, isOwners));
      const fields = { door, decider: isOwners ? 'human' : decider, ...fieldsFor(input, due) };
      const { steps, why } = input;
      const card = await openCard(change, {
        type,
        title: input.question,
        options,
        steps,
        why,
        fields,
      });
      if (replaced) supersedeCard(change, replaced, `superseded by ${card.id}`);
      const route = isOwners
        ? ownersRoute(input, due, change.at)
        : `the team's call, for ${decider}`;
      return { id: card.id, path: join(context.home.root, input.room, card.file), route };
    });
  },
});

function fieldsFor(input: Question, due: Date | undefined) {
  return {
    status: due ? 'provisional' : 'open',
    default: input.default ?? '',
    due: due ? stamp(due) : '',
    pick: input.pick ?? input.default ?? '',
    pick_reason: input.pickReason ?? '',
    blocks: input.blocks ?? [],
    urgent: input.urgent ?? '',
    supersedes: input.supersedes ?? '',
  };
}

function typeOf({ premise, todo, text, steps }: Question): CardType {
  if ([premise, todo, text].filter(Boolean).length > 1) {
    refuse('A card has one kind. Give one of --premise, --todo and --text.', 'usage');
  }
  if (todo && !steps?.trim()) refuse("An owner's task needs its steps. Add --steps.", 'usage');
  if (premise) return 'premise';
  if (todo) return 'todo';
  return text ? 'ask' : 'decision';
}

function optionsFor(type: CardType, input: Question): readonly string[] {
  const { options: typed = [] } = input;
  if (type === 'decision' && (typed.length < 2 || typed.length > OPTION_KEYS.length)) {
    refuse('A decision has two to five options. Give each with -o, or use --premise or --text.');
  }
  if (type !== 'decision' && typed.length > 0) refuse('Only a decision has options. Drop -o.');
  const long = typed.findIndex((option) => [...option].length > MAX_OPTION_LENGTH);
  if (long >= 0) {
    refuse(
      `Option ${OPTION_KEYS[long]} is over ${MAX_OPTION_LENGTH} characters. Move detail to --why.`,
    );
  }
  const options = type === 'decision' ? typed : (CARD_KINDS[type].options ?? []);
  const keys = [...OPTION_KEYS.slice(0, options.length)];
  for (const name of ['default', 'pick'] as const) {
    const key = input[name];
    if (key === undefined || keys.includes(key)) continue;
    refuse(`--${name} ${key} is no option. The letters are: ${keys.join(', ') || 'none'}.`);
  }
  return options;
}

/** Only a reversible decision for the owner goes ahead by itself, and it always does. */
function dueTime(context: Context, input: Question, goesAhead: boolean): Date | undefined {
  if (!goesAhead) {
    const isTeams = input.decider && !namesOwner(input.decider, humanName(context.home));
    if (input.due === undefined && (input.default === undefined || isTeams)) return undefined;
    refuse('Only a reversible decision for the owner has a default. Use --pick to recommend.');
  }
  if (input.default === undefined) {
    refuse(
      'A reversible decision needs --default <letter>. If it is hard to undo, add --door one.',
    );
  }
  const now = context.now().getTime();
  const typed = String(input.due ?? context.home.config().provisionalMinutes);
  const due = parseTime(typed)?.getTime() ?? now + (parseDuration(typed, MINUTE) ?? Number.NaN);
  if (Number.isNaN(new Date(due).getTime())) {
    refuse(`--due "${typed}" is no length of time. Write it like 90m or 2h.`, 'usage');
  }
  return new Date(Math.max(due, now + SHORTEST_WAIT_MS));
}

async function replaceable(change: Change, id: string, byOwnersCard: boolean) {
  const card = await change.card(id);
  const { actor } = change.context;
  if (!card.isOwners || !isAgent(actor)) return card;
  if (onlyOwnerAnswers(card)) refuse(`${id} is the owner's to decide. Leave it.`, 'forbidden');
  if (byOwnersCard) return card;
  return refuse(
    `${id} is the owner's, so only a card for the owner replaces it. Drop --decider.`,
    'forbidden',
  );
}

function ownersRoute(input: Question, due: Date | undefined, now: Date): string {
  if (!due) return "in the owner's inbox, until they answer";
  const left = due.getTime() - now.getTime();
  const route = `going ahead with ${input.default} in ${span(left)} (${stamp(due)}) unless the owner stops it`;
  const isShortest = input.due !== undefined && left <= SHORTEST_WAIT_MS;
  return isShortest ? `${route}; the owner gets at least 30 minutes` : route;
}
