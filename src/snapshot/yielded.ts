import { afterLeadYields, statusOf } from '../room/status.ts';
import type { RoomView } from './snapshot.ts';

/** The room as it would be if its lead ended its turn now. */
export function asIfLeadYielded(view: RoomView): RoomView {
  return { ...view, remedy: undefined, ...statusOf(afterLeadYields(view)) };
}
