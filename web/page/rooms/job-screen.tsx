import type { VNode } from 'preact';
import type { ReposReply } from '../../api/shapes.ts';
import { OutgoingRow } from '../inbox/outgoing-row.tsx';
import { Composer } from '../parts/composer.tsx';
import { Blank, Header, Waiting } from '../parts/screen.tsx';
import { draftKeyOf } from '../state/draft-keys.ts';
import { setDraft, useDraft } from '../state/drafts.ts';
import { inbox } from '../state/feed.ts';
import { useFetched } from '../state/hooks.ts';
import { outbox, queueReply } from '../state/outbox.ts';
import { useStore } from '../state/store.ts';

const BOX = { room: '', id: 'job' };
const CHOSEN_REPO = '/job/repo';

export function JobScreen(): VNode {
  const { reply, trouble } = useFetched<ReposReply>('repos');
  const jobs = useStore(outbox).filter(({ verb }) => verb === 'job');
  return (
    <>
      <Header title="New job" summary="One small change, by one worker" back="#rooms" />
      <main class="list">
        {reply ? <JobForm repos={reply.repos} /> : <Waiting trouble={trouble} />}
        {jobs.reverse().map((outgoing) => (
          <OutgoingRow key={outgoing.id} outgoing={outgoing} />
        ))}
      </main>
    </>
  );
}

function JobForm({ repos }: ReposReply): VNode {
  const chosen = useDraft(CHOSEN_REPO);
  const isPaired = useStore(inbox)?.access === 'full';
  const repo = repos.find(({ path }) => path === chosen) ?? repos[0];
  if (!repo) {
    return (
      <Blank icon="rooms" title="No repos yet">
        A repo is listed here once a room has worked in it.
      </Blank>
    );
  }
  const start = (text: string) =>
    queueReply(
      { ...BOX, title: `A job in ${repo.name}` },
      { verb: 'job', label: text, text, repo: repo.path },
    );
  return (
    <section class="card job">
      <label>
        <small>Repo</small>
        <select
          value={repo.path}
          onChange={({ currentTarget }) => setDraft(CHOSEN_REPO, currentTarget.value)}
        >
          {repos.map(({ path, name }) => (
            <option key={path} value={path}>
              {name}
            </option>
          ))}
        </select>
      </label>
      <Composer
        draftKey={draftKeyOf(BOX, 'job')}
        label="What to do"
        send={start}
        isOff={!isPaired}
      />
      <p class="hint">
        {isPaired ? 'A card will ask you before it lands.' : 'Only a paired device starts a job.'}
      </p>
    </section>
  );
}
