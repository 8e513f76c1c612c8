// A request for a job that fails part of the way.
import { join } from 'node:path';
import test from 'ava';
import { doJob } from '../../src/actions/rooms/do.ts';
import { newRoom } from '../../src/actions/rooms/new.ts';
import { noteRequest } from '../../src/project/job-request.ts';
import { withJobs } from '../support/jobs.ts';
import { withoutSocket } from '../support/page.ts';

test('a repeated request carries on with its job, and starts no second', async (t) => {
  const { box, home, repo, contextOf, json, rooms } = await withJobs(t);
  const ask = (requestId: string, text: string) =>
    doJob({ ...contextOf(), requestId }, { repo, text, apart: true });

  await ask('one', 'First');
  t.like(await ask('one', 'First'), { room: 'first', id: 'T01', queued: false });

  // Cut off once its room was made, and once its item was.
  for (const name of ['bare', 'unstarted']) {
    await newRoom(contextOf(), { name, title: name, repos: [repo], leadless: true });
    noteRequest(home, name, name);
  }
  const item = '---\nid: T01\ntitle: Third\nowner: builder\n---\n## Acceptance\n- [ ] Third\n';
  box.write(join(box.home, 'unstarted/items/T01-third.md'), `${item}## Inputs\n- The repo\n`);
  for (const room of ['bare', 'unstarted']) {
    t.like(await ask(room, 'More'), { room, id: 'T01', queued: false });
    t.is((await json(`show ${room} T01`)).fields.state, 'doing');
  }
  t.is((await json('status')).length, 3);

  await rooms("drop first T01 'not needed'");
  await t.throwsAsync(ask('one', 'First'), { message: /became first, which was dropped/ });
});

test('a job that has started says so, even if its set-up card cannot be written', async (t) => {
  const { box, home, repo, commit, rooms, json } = await withJobs(t);
  await rooms('do First');
  commit(repo, 'Makefile', 'test:\n\ttrue\n');
  // Once the job has a branch, a file is where its cards would go.
  const cards = join(box.home, 'second/decisions');
  const hook = `#!/bin/sh\n[ -d '${box.home}/second/items' ] && rm -rf '${cards}' && touch '${cards}'\nexit 0\n`;
  box.write(join(repo, '.git/hooks/reference-transaction'), hook, 0o755);
  const app = await withoutSocket(t, home);
  const headers = { cookie: await app.pairedCookie() };
  const reply = await app.post('/api/jobs', { repo, text: 'Second' }, { headers });
  t.is(reply.status, 202);
  t.regex((await reply.json()).effect, /^Started\. Nothing checks it, because its set-up card/);
  t.is((await json('show second T01')).fields.state, 'doing');
});
