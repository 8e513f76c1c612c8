import { join } from 'node:path';
import * as z from 'zod/mini';
import { tierNamed } from '../../base/config.ts';
import { refuseOn } from '../../base/errors.ts';
import { changeRoom } from '../../change/change.ts';
import type { Document } from '../../record/document.ts';
import { ALL_WORK, hoursIn, readItem } from '../../room/item.ts';
import { closedObjection, dependencyObjection, researchObjection } from '../../room/item-rules.ts';
import { addBullet, addCriterion } from '../../room/item-sections.ts';
import { RESEARCH_LIMITS } from '../../room/prd.ts';
import { isBuildLocked } from '../../room/room.ts';
import { itemTemplate } from '../../room/templates.ts';
import { defineAction } from '../action.ts';
import { flag, length, recordId, recordIds, roomName, texts, title } from '../inputs.ts';

export const addItem = defineAction({
  verb: 'add',
  summary: 'Add an item of work',
  input: z.object({
    room: roomName,
    title,
    acceptance: z.optional(texts),
    inputs: z.optional(texts),
    dependsOn: z.optional(recordIds),
    cap: z.optional(length),
    owner: z.optional(title),
    tier: z.optional(title),
    locks: z.optional(z.array(title)),
    research: flag,
    reviews: z.optional(recordId),
  }),
  async run(context, input): Promise<{ id: string; path: string }> {
    const { dependsOn = [], reviews, research } = input;
    if (input.tier) tierNamed(context.home.config(), input.tier);
    const typedCap = input.cap === undefined ? undefined : hoursIn(String(input.cap));

    return changeRoom(context, input.room, async (change) => {
      const room = await change.room();
      refuseOn(closedObjection(room));
      const judged = reviews && reviews !== ALL_WORK ? [reviews] : [];
      refuseOn(dependencyObjection(room, 'the item', [...dependsOn, ...judged]));
      const cap = typedCap ?? (research && isBuildLocked(room) ? RESEARCH_LIMITS.capHours : '');
      const make = (id: string): Document =>
        itemTemplate(id, input.title, {
          owner: input.owner ?? '',
          depends_on: dependsOn,
          locks: input.locks ?? [],
          ...(research && { kind: 'research' }),
          ...(reviews && { reviews: judged[0] ?? 'all' }),
          cap_h: String(cap),
          tier: input.tier ?? '',
        });
      refuseOn(researchObjection(room, readItem({ id: '', file: '', doc: make('') })));

      const item = await change.create('T', input.title, make);
      for (const line of input.acceptance ?? []) addCriterion(item.doc, line);
      for (const line of input.inputs ?? []) addBullet(item.doc, 'Inputs', line);
      change.log(item, 'created');
      return { id: item.id, path: join(context.home.root, room.name, item.file) };
    });
  },
});
