// The same made-up records, as a rooms home and as a Backlog.md project.

import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { MINUTE, stamp } from '../../src/base/time.ts';
import { formatId } from '../../src/record/layout.ts';

/** Each room holds 50 records: 42 items, 7 cards and its brief. */
const ITEMS_PER_ROOM = 42;
const CARDS_PER_ROOM = 7;
export const RECORDS_PER_ROOM = ITEMS_PER_ROOM + CARDS_PER_ROOM + 1;

const SUBJECTS = ['export', 'search index', 'checkout', 'billing run', 'audit log', 'import'];
const titleOf = (number: number) => `Rework part ${number} of the ${SUBJECTS[number % 6]}`;
const isDone = (number: number) => number % 3 !== 0;

function write(path: string, text: string) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

function item(number: number) {
  const id = formatId('T', number);
  const box = isDone(number) ? 'x' : ' ';
  return `---
id: ${id}
title: ${titleOf(number)}
state: ${isDone(number) ? 'done' : 'todo'}
owner: builder
depends_on: [${number > 3 ? formatId('T', number - 3) : ''}]
locks: []
cap_h: 2
tier:
agent:
updated: 2026-03-02T10:20Z
---
## Acceptance
- [${box}] The old behaviour is covered by a test
- [${box}] The manual shows an example

## Inputs
- BRIEF.md

## Log
- 10:00Z lead: created

## Result
Done:
Artifacts:
Unverified:
Next:
`;
}

function card(number: number, isOpen = number <= 2) {
  return `---
id: ${formatId('D', number)}
title: Keep the old ${SUBJECTS[number % 6]} for a release?
type: decision
door: one
decider: human
status: ${isOpen ? 'open' : 'final'}
pick: a
pick_reason: scripts still use it
blocks: [${formatId('T', number * 3)}]
opened: 2026-03-02T10:30Z
updated: 2026-03-02T10:30Z
---
## Options
a) Keep it
b) Remove it now

## Why it matters
Removing it breaks whoever has not moved yet.

## Answer
${isOpen ? '' : 'a · human · 11:00\n'}`;
}

export function writeRoomsHome(home: string, records: number) {
  for (let room = 1; room <= records / RECORDS_PER_ROOM; room++) {
    const folder = join(home, `room-${room}`);
    write(
      join(folder, 'BRIEF.md'),
      `---\ntitle: Project ${room}\nrepos: []\n---\n## Goal\nShip it.\n`,
    );
    for (let number = 1; number <= ITEMS_PER_ROOM; number++) {
      write(join(folder, `items/${formatId('T', number)}-rework.md`), item(number));
    }
    for (let number = 1; number <= CARDS_PER_ROOM; number++) {
      write(join(folder, `decisions/${formatId('D', number)}-keep.md`), card(number));
    }
  }
}

/** What finished jobs leave: `job-1` was closed last, and each of the others a minute earlier. */
export function writeClosedJobs(home: string, count: number, last = new Date('2026-03-02T12:00Z')) {
  for (let job = 1; job <= count; job++) {
    const folder = join(home, `job-${job}`);
    const closed = `${stamp(new Date(last.getTime() - job * MINUTE))} Landed on main`;
    const brief = `---\ntitle: ${titleOf(job)}\nrepos: []\nlead: none\nclosed: ${closed}\n---\n## Goal\nShip it.\n`;
    write(join(folder, 'BRIEF.md'), brief);
    write(join(folder, 'items/T01-rework.md'), item(1));
    write(join(folder, 'decisions/D01-land.md'), card(1, false).replace(/^blocks: .*\n/m, ''));
  }
}

/** Puts an item of every room in progress, so that `status` can keep no room's report. */
export function startAnItemInEachRoom(home: string, records: number) {
  const running = item(ITEMS_PER_ROOM).replace('state: todo', 'state: doing');
  for (let room = 1; room <= records / RECORDS_PER_ROOM; room++) {
    write(join(home, `room-${room}/items/${formatId('T', ITEMS_PER_ROOM)}-rework.md`), running);
  }
}

/** One room of 10,000 items. Each open card holds a part of the same long chain of them. */
export function writeLargeRoom(home: string, cards: number) {
  write(join(home, 'large/BRIEF.md'), '---\ntitle: Large\nrepos: []\n---\n## Goal\nShip it.\n');
  for (let number = 1; number <= 10_000; number++) {
    const text = item(number).replace('state: done', 'state: todo');
    write(join(home, `large/items/${formatId('T', number)}-rework.md`), text);
  }
  for (let number = 1; number <= cards; number++) {
    write(join(home, `large/decisions/${formatId('D', number)}-keep.md`), card(number, true));
  }
}

export function writeBacklogTasks(project: string, records: number) {
  for (let number = 1; number <= records; number++) {
    const box = isDone(number) ? 'x' : ' ';
    const text = `---
id: TASK-${number}
title: ${titleOf(number)}
status: ${isDone(number) ? 'Done' : 'To Do'}
assignee: []
created_date: '2026-03-02 10:20'
labels: []
dependencies: [${number > 3 ? `TASK-${number - 3}` : ''}]
---

## Acceptance Criteria
<!-- AC:BEGIN -->
- [${box}] #1 The old behaviour is covered by a test
- [${box}] #2 The manual shows an example
<!-- AC:END -->
`;
    write(join(project, `backlog/tasks/task-${number} - Rework.md`), text);
  }
}
