// A room's spending cap: a warning at 80%, and a card at 100%.

import { refuse } from '../base/errors.ts';
import type { Paths } from '../base/paths.ts';
import { openCard, supersedeCard } from '../change/cards.ts';
import { type Change, changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { type Card, isUndecided } from '../room/card.ts';
import { workerOf } from '../room/item.ts';
import { parseMoney } from '../room/record.ts';
import type { Room } from '../room/room.ts';
import { readSpend } from '../sessions/spend.ts';
import { budgetWarnedFile } from '../state/files/project.ts';

const WARN_AT = 0.8;
const RAISE_BY = 1.5;

const dollars = (amount: number) => `$${amount.toFixed(2)}`;

/** The items' own figures count too, since the record outlives the state folder. */
function spentIn(paths: Paths, room: Room): number {
  const byMember = { ...readSpend(paths, room.name).members };
  for (const item of room.items) {
    byMember[workerOf(item)] = Math.max(byMember[workerOf(item)] ?? 0, item.costUsd ?? 0);
  }
  return Object.values(byMember).reduce((sum, amount) => sum + amount, 0);
}

function isAbout(card: Card, budget: number, field = 'budget_usd'): boolean {
  return parseMoney(card.doc.field(field)) === budget;
}

/** What is due now. Each budget figure gets one warning and one card. */
function duties(paths: Paths, room: Room) {
  const { budgetUsd: budget = Number.POSITIVE_INFINITY } = room.brief;
  const spent = room.brief.budgetUsd === undefined ? 0 : spentIn(paths, room);
  const cards = room.cards.filter(({ type }) => type === 'budget');
  return {
    budget,
    spent,
    mustWarn: spent >= budget * WARN_AT && budgetWarnedFile(paths, room.name).read() !== budget,
    mustAsk: spent >= budget && !cards.some((card) => isAbout(card, budget)),
    // A card whose own figure is the budget now is in the middle of being answered.
    outdated: cards.filter(
      (card) => isUndecided(card) && !isAbout(card, budget) && !isAbout(card, budget, 'raise_to'),
    ),
  };
}

export async function watchBudget(context: Context, room: Room): Promise<void> {
  const { mustWarn, mustAsk, outdated } = duties(context.home, room);
  if (mustWarn || mustAsk || outdated.length > 0) await changeRoom(context, room.name, act);
}

async function act(change: Change): Promise<void> {
  const { home } = change.context;
  const room = await change.room();
  const { budget, spent, mustWarn, mustAsk, outdated } = duties(home, room);
  const standing = `${room.name} has spent an estimated ${dollars(spent)} of its ${dollars(budget)} budget.`;
  for (const card of outdated) supersedeCard(change, card, 'the budget was changed');
  if (mustWarn) {
    const text = `${standing} No new worker starts once it is used up.`;
    change.announce({ from: 'rooms', to: 'lead', kind: 'warning', text, event: 'budget' });
    budgetWarnedFile(home, room.name).write(budget);
  }
  if (!mustAsk) return;
  const raised = Math.max(1, Math.ceil(spent * RAISE_BY));
  await openCard(change, {
    type: 'budget',
    title: `The budget of ${dollars(budget)} is used up. Raise it?`,
    options: [`Raise it to ${dollars(raised)}`, 'Keep it, and start nothing new'],
    why: `${standing} Running sessions go on. For another figure, run \`rooms set ${room.name} BRIEF budget_usd=<dollars>\`.`,
    fields: {
      budget_usd: String(budget),
      raise_to: String(raised),
      blocks: room.items.filter(({ state }) => state === 'todo').map(({ id }) => id),
    },
  });
}

export async function requireBudget(context: Context, room: Room): Promise<void> {
  const { budget, spent } = duties(context.home, room);
  if (spent < budget) return;
  await watchBudget(context, room);
  refuse(
    `${room.name} has used up its budget: an estimated ${dollars(spent)} of ${dollars(budget)}. The owner can raise budget_usd in the brief.`,
  );
}

export function raiseBudget(context: Context, name: string, card: Card): Promise<string> {
  const raised =
    parseMoney(card.doc.field('raise_to')) ??
    refuse(`${card.id} names no amount. Run \`rooms set ${name} BRIEF budget_usd=<dollars>\`.`);
  return changeRoom(context, name, async (change) => {
    const { brief } = await change.room();
    const budget = Math.max(raised, brief.budgetUsd ?? 0);
    brief.doc.setField('budget_usd', String(budget));
    change.save(brief);
    return `The budget is now ${dollars(budget)}.`;
  });
}
