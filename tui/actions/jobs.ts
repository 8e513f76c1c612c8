// Starting a small job, or an agent to talk to. The form closes at once, so the next can be typed.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Job } from '../../src/actions/rooms/do.ts';
import { explain, refuse } from '../../src/base/errors.ts';
import { realPath } from '../../src/base/files.ts';
import { expandHome, withTilde } from '../../src/base/paths.ts';
import { shorten } from '../../src/base/text.ts';
import { reposOf } from '../../src/project/repos.ts';
import { workerOf } from '../../src/room/item.ts';
import { inactiveObjection } from '../../src/room/item-rules.ts';
import { isBuildLocked } from '../../src/room/room.ts';
import type { RoomView } from '../../src/snapshot/snapshot.ts';
import type { Dashboard } from '../dashboard.ts';
import { keyOf, viewIn } from '../entries/entry.ts';
import type { Field, Form } from '../overlays/form.ts';
import { keyFor } from '../terminal/keymap.ts';
import { attempt, bind, type Group } from './binding.ts';
import { attach } from './hand-over.ts';
import { call, perform, type Verbs } from './perform.ts';
import { askAboutSetup } from './repo-setup.ts';
import { ANYWHERE } from './scopes.ts';

type Request = Parameters<Verbs['doJob']>[1];
type Kind = { key: string; title: string; verb: string; isChat: boolean; text: Field<'text'> };

const JOB: Kind = {
  key: 'J',
  title: 'New job',
  verb: 'start',
  isChat: false,
  text: { name: 'text', label: 'Do', rows: 7, hint: 'Type or paste it. One worker does it.' },
};
const CHAT: Kind = {
  key: 'C',
  title: 'New chat',
  verb: 'talk',
  isChat: true,
  text: { name: 'text', label: 'Say', rows: 4, hint: 'Optional. It gets a worktree of its own.' },
};

/** No room's name has a space. */
const APART = 'its own';

export const jobKeys: Group = {
  title: 'Jobs',
  bindings: [
    bind({
      keys: [JOB.key],
      label: 'New job: one worker, and one card to land it',
      keywords: 'do small',
      hint: (_, app) =>
        retryHint(app, JOB) ||
        ((!app.nav.list.selected || app.nav.pane.get() === 'rooms') && 'new job'),
      on: ANYWHERE,
      run: (app) => openForm(app, JOB),
    }),
    bind({
      keys: [CHAT.key],
      label: 'New chat: an agent to talk to',
      hint: (_, app) => retryHint(app, CHAT),
      on: ANYWHERE,
      run: (app) => openForm(app, CHAT),
    }),
  ],
};

function retryHint({ overlays }: Dashboard, { title }: Kind): string | false {
  return overlays.unsent.get().some(({ spec }) => spec.title === title) && 'did not start';
}

function openForm(app: Dashboard, kind: Kind): void {
  const { home, cwd } = app.context;
  if (app.overlays.reopenUnsent(kind.title)) return;
  const selected = selectedRoom(app);
  const initial = withTilde(startingFolder(app, selected), home.user);
  const lookAt = (folder: string) => call(app, 'Looking at the repo', 'setupToConfirm', { folder });
  // Asked while the owner types, so that Enter has nothing to wait for.
  let early: ReturnType<typeof lookAt> | undefined = lookAt(initial);
  early.catch(() => {});
  const lands: Field<'room'> = {
    name: 'room',
    label: 'Lands',
    choices: ({ repo = '', from }) => [
      ...(from ? [] : roomsToJoin(app, repo, selected)).map((value) => ({
        value,
        label: `with the open room ${value}, as an item there`,
      })),
      { value: APART, label: 'on its own, with one card' },
    ],
  };
  app.overlays.form({
    title: kind.title,
    verb: kind.verb,
    fields: [
      kind.text,
      { name: 'repo', label: 'Repo', initial, required: true },
      ...(kind.isChat ? [] : [lands]),
      { name: 'from', label: 'Branch', hint: 'Optional: carry on from its work' },
      { name: 'issue', label: 'Issue', hint: 'Optional: its number or address on GitHub' },
    ],
    async submit({ text, repo, room = APART, from, issue }) {
      const sent = app.overlays.current.get() as Form;
      if (!text && !issue && !kind.isChat) refuse('Say what to do, or give an issue.');
      if (!existsSync(expandHome(repo, home.user, cwd))) {
        refuse(`${repo} does not exist. Give the folder of a git repo.`);
      }
      const request: Request = {
        ...{ text: text || undefined, from: from || undefined, issue: issue || undefined },
        ...{ repo, chat: kind.isChat, ...(room === APART ? { apart: true } : { room }) },
      };
      const looking = (repo === initial && early) || lookAt(repo);
      early = undefined;
      const report = await looking;
      // Closing the form meanwhile calls it off.
      if (app.overlays.current.get() !== sent) refuse('It was not started.');
      if (!report) return void attempt(app, () => start(app, kind, request, sent));
      askAboutSetup(app, report, () => {
        app.overlays.dropUnsent(sent);
        return start(app, kind, request, sent);
      });
      app.overlays.keepUnsent(sent);
    },
  });
}

function selectedRoom({ nav }: Dashboard): RoomView | undefined {
  const ofRow = nav.pane.get() === 'rooms' ? undefined : viewIn(nav.list.selected);
  return ofRow ?? viewIn(nav.rooms.selected);
}

function isInside(folder: string, repo: string): boolean {
  return `${realPath(folder)}/`.startsWith(`${repo}/`);
}

function isInRepo(folder: string): boolean {
  return (
    existsSync(join(folder, '.git')) || (dirname(folder) !== folder && isInRepo(dirname(folder)))
  );
}

/** The selection's repo, or else the dashboard's own folder, which tells the worker where to start. */
function startingFolder(app: Dashboard, selected: RoomView | undefined): string {
  const { home, cwd } = app.context;
  const view = selected ?? (isInRepo(cwd) ? undefined : app.nav.room);
  const repos = view ? reposOf(home, view.room) : [];
  return repos.some((repo) => isInside(cwd, repo)) ? cwd : (repos[0] ?? cwd);
}

/** The led rooms of that repo that can take an item now, the selected one first. */
function roomsToJoin(app: Dashboard, typed: string, selected: RoomView | undefined): string[] {
  const { home, cwd } = app.context;
  const folder = expandHome(typed, home.user, cwd);
  const isSelected = (name: string) => Number(name === selected?.room.name);
  return app.snapshot
    .get()
    .rooms.map(({ room }) => room)
    .filter((room) => !room.brief.leadless && !inactiveObjection(room) && !isBuildLocked(room))
    .filter((room) => reposOf(home, room).some((repo) => isInside(folder, repo)))
    .map(({ name }) => name)
    .sort((a, b) => isSelected(b) - isSelected(a));
}

async function start(app: Dashboard, kind: Kind, request: Request, form: Form): Promise<void> {
  const subject = shorten(request.text?.split('\n')[0] ?? request.issue ?? 'a chat', 24);
  const lines: string[] = [];
  let job: Job;
  try {
    job = await perform(app, { label: `Starting ${subject}` }, async (verbs, context) => {
      const progress = (line: string) => {
        if (lines.length === 0 || line.startsWith('warning: ')) lines.push(line);
        context.progress(line.replace(/^Setting up \/.*?: /, 'Setting up: '));
      };
      const started = await verbs.doJob({ ...context, progress }, request);
      await app.live.reread(started.room);
      return started;
    });
  } catch (error) {
    app.overlays.keepUnsent(form, explain(error));
    // After a long set-up the owner has moved on, and a form would catch their keys.
    const isPrompt = lines.length === 0 && !app.overlays.current.get();
    if (isPrompt && app.overlays.reopenUnsent(kind.title)) return;
    refuse(`${explain(error)} Your text is kept: press ${keyFor(kind.key)}.`);
  }
  const warnings = lines.flatMap((line) => /^warning: (.*)/.exec(line)?.[1] ?? []);
  app.status.say(
    [describe(job), ...warnings].join(' '),
    warnings[0] || job.stoppedAt ? 'hint' : 'done',
  );
  if (!kind.isChat || job.queued) return;
  await attach(app, { room: job.room, member: workerOf(job) }, () => selectChat(app, job));
}

/** Only after the chat: a preview of its prompt invites typing, which here would run commands. */
function selectChat(app: Dashboard, job: Job): void {
  if (app.overlays.current.get()) return;
  app.nav.reveal('Agents', job.room, keyOf(job.room, workerOf(job)));
  app.status.say(`${keyFor('L')} goes back to the chat, and ${keyFor('M')} hands in its work.`);
}

function describe({ room, id, added, queued, heldBy, stoppedAt }: Job): string {
  const name = added ? `${id} of ${room}` : room;
  if (stoppedAt) return `${name} is stopped at ${stoppedAt}. Answer it from the inbox.`;
  if (queued) return `${name} is queued${heldBy ? `: ${heldBy}` : ' until a slot is free'}.`;
  return `${name} has started.`;
}
