import { refuse } from '../../src/base/errors.ts';
import { expandHome, withTilde } from '../../src/base/paths.ts';
import { listed, shorten } from '../../src/base/text.ts';
import { openRoomsOf } from '../../src/project/own-room.ts';
import { slugOf } from '../../src/record/layout.ts';
import { findRepo } from '../../src/workspace/repo.ts';
import type { Dashboard } from '../dashboard.ts';
import { keyFor } from '../terminal/keymap.ts';
import { attempt } from './binding.ts';
import { call, perform } from './perform.ts';
import { afterSetup } from './repo-setup.ts';

const FILLER =
  /^(?:a|an|the|to|i|we|want|need|please|add|make|let|build|for|of|in|our|my|and|with)$/;

export function openNewRoomForm(app: Dashboard): void {
  const { cwd, home } = app.context;
  const here = withTilde(cwd, home.user);
  let askedAbout: string | undefined;
  app.overlays.form({
    title: 'New room',
    verb: 'start the lead',
    fields: [
      {
        name: 'goal',
        label: 'You want',
        rows: 4,
        required: true,
        hint: 'In your own words. The lead starts with this.',
      },
      { name: 'name', label: 'Name', required: true, fallback: ({ goal = '' }) => nameFor(goal) },
      { name: 'repo', label: 'Repo', initial: here, hint: 'None: a room for talk alone' },
      {
        name: 'kind',
        label: 'Start by',
        choices: [
          { value: 'job', label: 'planning and building' },
          { value: 'feature', label: 'agreeing a PRD (a feature)' },
        ],
      },
    ],
    async submit({ goal, name, repo, kind }) {
      const others = repo ? await ledRoomsAt(app, repo) : [];
      if (others.length > 0 && askedAbout !== repo) {
        askedAbout = repo;
        refuse(
          `This repo has ${listed(others)} open. Open another room beside? ${keyFor('Enter', true)} says yes.`,
        );
      }
      const title = shorten(goal.split(/\n|(?<=[.!?]) /)[0] ?? goal, 80);
      const input = { name, title, goal, repos: repo ? [repo] : [], feature: kind === 'feature' };
      await perform(app, { label: `Making ${name}`, room: name }, (verbs, context) =>
        verbs.newRoom(context, { ...input, beside: others.length > 0 }),
      );
      app.nav.showRoom(name);
      app.nav.show('Agents');
      const start = () => startLead(app, name);
      void attempt(app, () => (repo ? afterSetup(app, repo, start) : start()));
    },
  });
}

async function ledRoomsAt({ context: { home, cwd } }: Dashboard, typed: string) {
  const repo = await findRepo(expandHome(typed, home.user, cwd));
  return repo ? (await openRoomsOf(home, repo)).led : [];
}

async function startLead(app: Dashboard, room: string): Promise<void> {
  const lead = await call(app, `Starting the lead of ${room}`, 'startLead', { room });
  app.status.say(
    lead.needsPerson
      ? `The lead of ${room} is stopped at ${lead.waitingFor}. Press ${keyFor('L')} to answer it.`
      : `The lead of ${room} is on it. Press ${keyFor('L')} to talk to it.`,
  );
}

/** The first two words that are not filler: `json-flag` for "Add a --json flag to export". */
function nameFor(goal: string): string {
  const words = slugOf(goal.slice(0, 200)).split('-');
  return words
    .filter((word) => !FILLER.test(word))
    .slice(0, 2)
    .join('-');
}
