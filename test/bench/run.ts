// `npm run bench [part…]`: prints the tables of docs/performance.md.

import { cpus, totalmem } from 'node:os';
import { measureBroker } from './broker.ts';
import { measureClosedRooms } from './closed-rooms.ts';
import {
  bareNode,
  compareCommands,
  compareDashboards,
  measureLiveSessions,
  measureLongUse,
  ms,
  type Row,
} from './comparisons.ts';
import { measureDelivery } from './delivery.ts';
import { BACKLOG_VERSION, type Field, prepareField } from './field.ts';
import { outsideAva } from './measure.ts';
import { measureInbox, measureStreams } from './page.ts';
import { measureReview } from './review.ts';
import { measureSessions } from './sessions.ts';
import { measureTalk } from './talk.ts';

const PARTS: Record<string, (field: Field) => Promise<Row[]>> = {
  commands: compareCommands,
  dashboard: compareDashboards,
  review: measureReview,
  'closed-rooms': measureClosedRooms,
  talk: measureTalk,
  'long-use': measureLongUse,
  'live-sessions': measureLiveSessions,

  async agents(field) {
    const { spawnMs, wakeMs, quietHookMs } = await measureSessions();
    const share = (quietHookMs / (await bareNode(field))).toFixed(2);
    const deliveries = (await measureDelivery()).map(
      ({ messages, sendMs, receiveMs }): Row => [
        `send and receive one message, ${messages.toLocaleString('en')} in the log`,
        `${ms(sendMs)} and ${ms(receiveMs)}`,
      ],
    );
    return [
      ['a hook with nothing to deliver', ms(quietHookMs), `${share}× a bare Node`],
      ["from a message to the idle lead's model request", ms(wakeMs)],
      ['`rooms spawn`, worktree included', ms(spawnMs)],
      ...deliveries,
    ];
  },

  async page(field) {
    const env = field.homeWith(1000, 'page');
    const inbox = await measureInbox(env);
    const streams = await measureStreams(env);
    return [
      ['`GET /api/inbox`', ms(inbox.medianMs), `${inbox.cards} cards`],
      ['a change reaches all of 200 streams', ms(streams.medianMs)],
      [
        'memory after 150 and 300 changes',
        `${streams.halfwayMb.toFixed(0)} and ${streams.endMb.toFixed(0)} MB`,
      ],
      ['the page, gzipped', `${inbox.pageGzippedKb.toFixed(1)} KB`],
    ];
  },

  async broker() {
    const { members, messages, perSecond, underLoad, alone } = await measureBroker();
    const latency = ({ medianMs, p99Ms }) => `${ms(medianMs)}, 99th percentile ${ms(p99Ms)}`;
    return [
      [
        `${members} members send ${messages.toLocaleString('en')} messages`,
        `${perSecond.toFixed(0)} a second`,
      ],
      ['latency at that rate', latency(underLoad)],
      ['latency of a lone message', latency(alone)],
    ];
  },
};

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) throw new Error(`No part "${unknown}". Choose from ${Object.keys(PARTS).join(', ')}.`);

const memory = `${Math.round(totalmem() / 2 ** 30)} GB`;
console.log(
  `${cpus().length} × ${cpus()[0]?.model}, ${memory}, Node ${process.version}, Backlog.md ${BACKLOG_VERSION}`,
);
await outsideAva(async (t) => {
  const field = prepareField(t);
  for (const name of asked.length > 0 ? asked : Object.keys(PARTS)) {
    const rows = await PARTS[name](field);
    console.log(`\n| ${name} | Measured | Compared |\n|---|---|---|`);
    for (const [what, figure, comparison = ''] of rows)
      console.log(`| ${what} | ${figure} | ${comparison} |`);
  }
});
