// Every key. Where two bindings share one, the first that applies wins, and hints keep this order.

import { sessionKeys, talkKeys } from './agents.ts';
import type { Binding, Group, Mode } from './binding.ts';
import { cardKeys } from './cards.ts';
import { commandKeys } from './commands.ts';
import { readKey, replyKeys, transcriptKeys } from './conversations.ts';
import { generalKeys } from './general.ts';
import { itemKeys } from './items.ts';
import { jobKeys } from './jobs.ts';
import { logKeys } from './log.ts';
import { mergeKeys } from './merging.ts';
import { moveKeys } from './moving.ts';
import { formKeys, listKeys, pagerKeys } from './overlays.ts';
import { ownCommandKeys } from './own-commands.ts';
import { phoneKeys } from './phone.ts';
import { reviewKeys } from './review.ts';
import { roomKeys } from './rooms.ts';
import { tryKeys } from './try-it.ts';
import { gridKeys, watchKey } from './watching.ts';

export const ACTION_TABLE: Group[] = [
  jobKeys,
  cardKeys,
  mergeKeys,
  tryKeys,
  itemKeys,
  { title: 'Unread replies', bindings: replyKeys },
  { title: 'Agents', bindings: [...talkKeys, readKey, watchKey, ...sessionKeys] },
  logKeys,
  roomKeys,
  moveKeys,
  phoneKeys,
  commandKeys,
  ownCommandKeys,
  reviewKeys,
  transcriptKeys,
  gridKeys,
  generalKeys(() => ACTION_TABLE),
  formKeys,
  listKeys,
  pagerKeys,
];

export function bindingsIn(mode: Mode): Binding[] {
  return ACTION_TABLE.flatMap(({ bindings }) => bindings).filter(({ modes }) =>
    modes.includes(mode),
  );
}
