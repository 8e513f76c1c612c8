import { stamp } from '../base/time.ts';
import type { Brief } from '../room/brief.ts';
import { asKind } from '../room/load.ts';
import type { Change } from './change.ts';

export async function markClosed(change: Change, outcome: string): Promise<void> {
  const brief = await briefOf(change);
  brief.doc.setField('closed', `${stamp(change.at)} ${outcome}`);
  change.save(brief);
  const text = `The room is closed: ${outcome}`;
  change.announce({ to: 'all', kind: 'status', text, event: 'closed', quiet: true });
}

export async function briefOf(change: Change): Promise<Brief> {
  return asKind(await change.record('BRIEF'), 'brief');
}
