import { afterLeadYields, statusOf } from '../room/status.ts';
import type { RoomView } from './snapshot.ts';

/** The room as it would be if its lead ended its turn now, with a remedy that the lead can run. */
export function asIfLeadYielded(view: RoomView): RoomView {
  const { status, sentence, remedy, leadsCommand: command } = statusOf(afterLeadYields(view));
  if (remedy?.kind !== 'wake') return { ...view, status, sentence, remedy };
  const own = command ? { ...remedy, label: "The lead's next step", command } : undefined;
  return { ...view, status, sentence, remedy: own };
}
