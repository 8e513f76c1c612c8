// A request for a job that is repeated because the server died before it replied.
import { join } from 'node:path';
import test from 'ava';
import { doJob } from '../../src/actions/rooms/do.ts';
import { newRoom } from '../../src/actions/rooms/new.ts';
import { noteRequest } from '../../src/project/job-request.ts';
import { withJobs } from '../support/jobs.ts';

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
