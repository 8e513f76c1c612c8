// What must hold after a soak. Each check reads the files afresh and gives its violations.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { configFolder } from '../../src/agents/claude/environment.ts';
import { listFolder } from '../../src/base/files.ts';
import { tryGit } from '../../src/base/git.ts';
import { isHeardBy, readCursor } from '../../src/messages/cursor.ts';
import { recentMessages } from '../../src/messages/log.ts';
import type { Message } from '../../src/messages/message.ts';
import { answerOf } from '../../src/room/card-sections.ts';
import { workerOf } from '../../src/room/item.ts';
import { loadRoom } from '../../src/room/load.ts';
import type { Room } from '../../src/room/room.ts';
import type { Entry, Fact } from './journal.ts';
import type { World } from './world.ts';

type Evidence = {
  world: World;
  room: Room;
  log: Message[];
  /** Everything that any agent was handed. */
  transcripts: string;
  journalled<Kind extends Fact['is']>(kind: Kind): Entry<Kind>[];
};

const CHECKS = [
  finished,
  noTwins,
  holdsKept,
  writesKept,
  answersKept,
  messagesKept,
  messagesHeard,
  landed,
];

export async function violationsIn(world: World): Promise<string[]> {
  const folder = join(configFolder(world.box.env), 'projects', 'scripted');
  const transcripts = listFolder(folder)
    .map((name) => readFileSync(join(folder, name), 'utf8'))
    .join('');
  const violations: string[] = [];
  for (const name of world.repos.keys()) {
    const evidence: Evidence = {
      world,
      room: await loadRoom(world.home, name),
      log: recentMessages(world.home, name, Number.POSITIVE_INFINITY),
      transcripts,
      journalled: (kind) =>
        world.journal.read(kind).filter((it) => 'room' in it && it.room === name),
    };
    for (const check of CHECKS) {
      violations.push(...(await check(evidence)).map((text) => `${name}: ${text}`));
    }
  }
  return violations;
}

function finished({ world, room }: Evidence): string[] {
  const merged = room.items.filter(({ state, merged }) => state === 'done' && merged).length;
  return [
    room.brief.closed ? [] : 'it did not finish',
    merged === world.settings.items ? [] : `${merged} of ${world.settings.items} items are merged`,
    room.problems.map(({ file }) => `${file} cannot be read`),
  ].flat();
}

function noTwins({ journalled }: Evidence): string[] {
  return journalled('twin').map(
    ({ member, pid, at }) => `a second ${member}, pid ${pid}, at ${at}`,
  );
}

/** No worker starts on what a damaged card held, until that card is answered. */
function holdsKept({ log, journalled }: Evidence): string[] {
  return journalled('hold').flatMap(({ id, items, at: damagedAt }) => {
    const answer = log.find(({ about, event }) => about === id && event === 'answered');
    return journalled('start')
      .filter(({ member }) => items.includes(member.toUpperCase()))
      .filter(({ at }) => at > damagedAt && !(answer && at > answer.at))
      .map(({ member }) => `${member} started while ${id} held it`);
  });
}

function writesKept({ room, journalled }: Evidence): string[] {
  return journalled('write')
    .filter(({ id, text }) => !room.records.get(id)?.doc.text.includes(text))
    .map(({ id, text, by }) => `${id} lost "${text}", by ${by}`);
}

/** An agent's prompt is no record, so the log alone keeps its answer. */
function answersKept({ room, log, journalled }: Evidence): string[] {
  return journalled('answer').flatMap(({ id, choice, via }) => {
    const card = room.cards.find((it) => it.id === id && it.status === 'final');
    const isKept = id.startsWith('Q') || (card && answerOf(card.doc)?.choice === choice);
    if (!isKept) return `${id} lost the answer ${choice}, given by ${via}`;
    const told = log.filter((it) => it.about === id && /^(answered|prompt)$/.test(`${it.event}`));
    return told.length === 1 ? [] : `the answer to ${id} was announced ${told.length} times`;
  });
}

function messagesKept({ log, journalled }: Evidence): string[] {
  const misnumbered = log.find(({ id }, index) => id !== index + 1);
  return [
    ...(misnumbered ? [`the log's numbers break at #${misnumbered.id}`] : []),
    ...journalled('message').flatMap(({ text, by }) => {
      const copies = log.filter((message) => message.text === text).length;
      return copies === 1 ? [] : `the log has ${copies} copies of "${text}", by ${by}`;
    }),
  ];
}

/**
 * A member has been handed every message that rooms counts as read, and a lead every one up to
 * the landing. Later ones may rightly be waiting still when the work ends. One that was waiting
 * when the state folder went is told again only if its agent lives, so it is not asked for.
 */
function messagesHeard({ world, room, log, transcripts, journalled }: Evidence): string[] {
  const landedAt = log.find(({ event }) => event === 'landed')?.id ?? 0;
  return ['lead', ...room.items.map(workerOf)].flatMap((member) => {
    const read = readCursor(world.home, room.name, member)?.read.id ?? 0;
    const due = member === 'lead' ? Math.max(read, landedAt) : read;
    const excused = journalled('unread').flatMap((it) => (it.member === member ? it.ids : []));
    return log
      .filter(({ id }) => !excused.includes(id))
      .filter((message) => message.id <= due && isHeardBy(message, member, 'addressed'))
      .filter(({ id }) => !transcripts.includes(`[rooms ${room.name} #${id}]`))
      .map(({ id }) => `${member} never heard #${id}`);
  });
}

async function landed({ world, room, journalled }: Evidence): Promise<string[]> {
  const repo = world.repos.get(room.name) as string;
  // Until the room has landed, a commit is safe on any branch.
  const tips = room.brief.closed ? 'main' : '--branches';
  const { stdout: commits } = await tryGit(repo, ['rev-list', tips]);
  const { stdout: changes } = await tryGit(repo, ['status', '--porcelain']);
  return [
    ...journalled('commit')
      .filter(({ commit }) => !commits.includes(commit))
      .map(({ commit, by }) => `the commit ${commit}, by ${by}, is lost`),
    ...(changes ? [`the owner's checkout is left with changes:\n${changes}`] : []),
  ];
}
