import { Mailbox } from '../messages/mailbox.ts';
import type { Home } from '../record/home.ts';
import { type Activity, NO_ACTIVITY } from '../room/activity.ts';
import type { Room } from '../room/room.ts';

/** What the members of these rooms are doing now, by room name. */
export async function readActivity(home: Home, rooms: Room[]): Promise<Map<string, Activity>> {
  return new Map(
    rooms.map(({ name }) => [
      name,
      { ...NO_ACTIVITY, leadHasMail: new Mailbox(home, name, 'lead').hasMail() },
    ]),
  );
}
