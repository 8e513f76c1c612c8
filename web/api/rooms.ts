// Rooms, their messages and their sessions.

import { Hono } from 'hono';
import * as z from 'zod/mini';
import { pauseRoom, resumeRoom } from '../../src/actions/rooms/close.ts';
import { markRead } from '../../src/actions/rooms/messages.ts';
import { tell } from '../../src/actions/rooms/tell.ts';
import { interrupt } from '../../src/actions/sessions/interrupt.ts';
import { wakeLead } from '../../src/actions/sessions/lead.ts';
import { up } from '../../src/actions/sessions/up.ts';
import { peek } from '../../src/actions/sessions/view.ts';
import { refuse } from '../../src/base/errors.ts';
import { printable } from '../../src/base/text.ts';
import type { Context } from '../../src/change/context.ts';
import { STATUSES } from '../../src/room/status.ts';
import { readRooms } from '../../src/snapshot/snapshot.ts';
import { readBody } from './body.ts';
import type { PageEnv } from './guard.ts';
import { roomReply, roomRow } from './replies.ts';
import {
  asOwner,
  clientIdField,
  type RouteContext,
  refreshAfter,
  viewNamed,
} from './route-context.ts';
import type { RoomsReply, ScreenReply } from './shapes.ts';

const SCREEN_LINES = 40;

const emptyBody = z.object({});
const pauseBody = z.object({ paused: z.boolean() });
const upBody = z.object({
  resume: z.optional(z.boolean()),
  members: z.optional(z.array(z.string()).check(z.maxLength(200))),
});
const readUpTo = z.object({ up_to: z.int() });
const wakeBody = z.object({ note: z.optional(z.string()), ...clientIdField });
const messageBody = z.object({ text: z.string(), ...clientIdField });

export function roomRoutes(shared: RouteContext): Hono<PageEnv> {
  const { home, live } = shared;
  return new Hono<PageEnv>()
    .get('/', async (c) => {
      const { rooms: listed, archived, now } = live.current;
      const older = c.req.query('archived') === 'false' ? [] : archived;
      const rooms = [...listed, ...(await readRooms(home, older, now)).rooms].map(roomRow);
      rooms.sort((a, b) => (a.room < b.room ? -1 : 1));
      rooms.sort((a, b) => STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status));
      return c.json({
        rooms_home: home.root,
        rooms,
        archived: archived.length,
      } satisfies RoomsReply);
    })
    .get('/:room', async (c) =>
      c.json(roomReply(home, await viewNamed(shared, c.req.param('room')))),
    )
    .post('/:room/pause', async (c) => {
      const { room } = c.req.param();
      const { paused } = await readBody(c, pauseBody);
      await refreshAfter(
        shared,
        room,
        (paused ? pauseRoom : resumeRoom)(asOwner(shared), { room }),
      );
      return c.json({ paused });
    })
    .post('/:room/wake', async (c) => {
      const { room } = c.req.param();
      const { note, client_id } = await readBody(c, wakeBody);
      const context = asOwner(shared, c.req.path, client_id);
      const told = note?.trim() ? await tell(context, { room, text: note }) : undefined;
      await refreshAfter(shared, room, wakeLead(context, { room }));
      return c.json({ woken: true, receipt_id: told?.receipt_id }, 202);
    })
    .post('/:room/up', async (c) => {
      const { room } = c.req.param();
      const body = await readBody(c, upBody);
      const started = await refreshAfter(shared, room, bringBack(asOwner(shared), room, body));
      return c.json({ started }, 202);
    })
    .post('/:room/read', async (c) => {
      const { room } = c.req.param();
      const { up_to: upTo } = await readBody(c, readUpTo);
      return c.json(await refreshAfter(shared, room, markRead(asOwner(shared), { room, upTo })));
    })
    .post('/:room/messages', async (c) => {
      const { room } = c.req.param();
      const { text, client_id } = await readBody(c, messageBody);
      const context = asOwner(shared, c.req.path, client_id);
      const { receipt_id } = await refreshAfter(shared, room, tell(context, { room, text }));
      return c.json({ receipt_id }, 202);
    })
    .get('/:room/sessions/:member', async (c) => {
      const screen = await peek(asOwner(shared), { ...c.req.param(), lines: SCREEN_LINES });
      return c.json({ screen: forNarrowScreen(screen) } satisfies ScreenReply);
    })
    .post('/:room/sessions/:member/interrupt', async (c) => {
      const { room, member } = c.req.param();
      await readBody(c, emptyBody);
      const { state } = await refreshAfter(
        shared,
        room,
        interrupt(asOwner(shared), { room, member }),
      );
      return c.json({ state });
    });
}

/** `up` alone leaves out members who ended by themselves or were stopped, so those go by name. */
async function bringBack(
  context: Context,
  room: string,
  { resume, members = [] }: z.output<typeof upBody>,
): Promise<string[]> {
  if (resume) await resumeRoom(context, { room });
  const attempts = await up(context, { room });
  for (const member of members) {
    if (attempts.some((attempt) => attempt.member === member)) continue;
    attempts.push(...(await up(context, { room, member })));
  }
  for (const attempt of attempts) if ('failure' in attempt) refuse(attempt.failure);
  return attempts.map(({ member }) => member);
}

/** A terminal's rules and padding would each wrap into several lines on a phone. */
function forNarrowScreen(screen: string): string {
  return printable(screen)
    .replace(/([─━═╌])\1{23,}/g, '$1'.repeat(24))
    .replace(/ {9,}/g, '  ')
    .replace(/\n\s*\n/g, '\n\n')
    .trim();
}
