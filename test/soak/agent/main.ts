// The program that rooms starts in place of Claude Code during a soak.
import { join } from 'node:path';
import { standIn } from '../../../demo/agent/stand-in.ts';
import { tryLock } from '../../../src/base/locks.ts';
import { Journal } from '../journal.ts';
import { lead } from './lead.ts';
import { Part } from './part.ts';
import { work } from './worker.ts';

const [folder = '', settings = '', ...argv] = process.argv.slice(2);
const { ROOMS_ROOM: room = '', ROOMS_MEMBER: member = '' } = process.env;
const journal = new Journal(folder, `${room}/${member}`);

if (!['auth', 'agents', '--version'].includes(argv[0] ?? '')) {
  const self = { room, member, pid: process.pid };
  journal.add({ is: 'start', ...self });
  // The kernel holds this until the process ends, so an overlap of any length is seen.
  if (!tryLock(join(folder, 'alive', `${room}.${member}`))) journal.add({ is: 'twin', ...self });
}

const script = member === 'lead' ? lead : work;
void standIn(argv, (agent) => script(new Part(agent, journal, JSON.parse(settings))), 0);
