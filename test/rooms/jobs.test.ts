import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { doJob } from '../../src/actions/rooms/do.ts';
import { kickoffFor } from '../../src/launch/kickoff.ts';
import { freeJobName } from '../../src/project/job-name.ts';
import { newMember } from '../../src/sessions/new-member.ts';
import { inProcess } from '../support/in-process.ts';
import { withJobs } from '../support/jobs.ts';

test('ten jobs asked for at once each get a room', async (t) => {
  const { json } = await withJobs(t, { maxAgents: 2 });
  const pages = 'home cart blog help shop news team faq'.split(' ');
  const requests = [
    ...pages.map((page) => `Fix the footer typo on the ${page} page`),
    '直す',
    '直す',
  ];
  const jobs = await Promise.all(requests.map((request) => json(`do '${request}'`)));
  const names = jobs.map(({ room }) => room);
  t.is(new Set(names).size, 10);
  t.deepEqual(names.filter((name) => !name.startsWith('fix-footer-typo')).sort(), ['job', 'job-2']);
  t.is(names.filter((name, at) => name.endsWith(`-${pages[at]}`)).length, 7);
  t.true(jobs.every(({ id, leadless }) => id === 'T01' && leadless));
  t.is(jobs.filter(({ queued }) => !queued).length, 2);
});

test('a name is made of the words that matter', async (t) => {
  const { home } = await inProcess(t);
  const names = {
    'Please fix the typo in the footer': 'fix-typo-footer',
    "Don't crash on café.json": 'dont-crash-cafe',
    [`--${'x'.repeat(70)}`]: 'x'.repeat(12),
  };
  for (const [title, name] of Object.entries(names)) t.is(await freeJobName(home, title), name);
});

test('jobs, a led room and one beside it share a repo, and "." means the nearest', async (t) => {
  const { box, repo, rooms, json, worktree, contextOf, home } = await withJobs(t);
  const dot = async (folder: string) => {
    box.cwd = folder;
    return (await json('status .'))[0].room;
  };
  await rooms('do One');
  t.is(await dot(repo), 'one');
  await rooms('do Two');
  await t.throwsAsync(dot(repo), { message: /could be one or two\. Name the room/ });

  await rooms('new shop Shop');
  t.is(await dot(worktree('two')), 'two');
  box.git(worktree('one'), 'checkout', '--detach');
  t.is(await dot(join(worktree('one'), '.rooms')), 'one');
  t.is(await dot(repo), 'shop');
  t.deepEqual(
    [await rooms('path two'), await rooms('path one t1'), await rooms('path .')],
    [worktree('two'), worktree('one'), repo].map((path) => `${path}\n`),
  );
  await t.throwsAsync(rooms('path two T02'), { message: /No T02 in two/ });
  t.regex(await rooms('do Three'), /started in shop.*added to that open room.*--apart/s);

  await t.throwsAsync(rooms('new blog Blog'), { message: /open room shop.*--beside/ });
  await rooms('new blog Blog --beside');
  await t.throwsAsync(dot(repo), { message: /could be blog or shop\./ });
  await t.throwsAsync(rooms('do Four'), { message: /blog or shop.*--room.*--apart/ });
  await rooms('pause blog');
  await t.throwsAsync(rooms('do Four --room blog'), { message: /paused.*--apart/ });
  await rooms('close blog Later');
  await t.throwsAsync(rooms('reopen blog'), { message: /open room shop.*--beside/ });
  await rooms('reopen blog --beside');

  const elsewhere = { ...contextOf(), cwd: box.root };
  const text = 'Four\n  at main.js:1\n  at main.js:2';
  t.like(await doJob(elsewhere, { text, repo, chat: true }), { room: 'four', added: false });
  t.is((await json('show four BRIEF')).sections.Goal, text);
  const worker = newMember(home, { room: 'four', name: 't01' }, 'worker');
  const opening = await kickoffFor(home, worker, { resumes: false, hasMail: false });
  t.is(opening, `[rooms] The owner opens the chat with:\n\n${text}`);
});

test('a job from a branch lands that work alone, and stays open once reopened', async (t) => {
  const { box, repo, rooms, json, status, commit, worktree, handIn, advance } = await withJobs(t);
  box.git(repo, 'checkout', '-b', 'draft');
  commit(repo, 'a.txt', 'draft');
  box.git(repo, 'checkout', 'main');
  const draft = box.git(repo, 'rev-parse', 'draft');
  await t.throwsAsync(rooms('do Finish --from darft'), { message: /no branch "darft".*draft/ });
  t.deepEqual(await json('status --all'), []);

  await rooms('do Other');
  await rooms('do Finish --from draft');
  commit(worktree('finish'), 'b.txt', 'more');
  t.regex(await rooms('diff finish T01'), /a\.txt.*b\.txt/s);
  await handIn('finish');
  await advance('finish');
  await rooms('answer finish D01 a');
  t.is(readFileSync(join(repo, 'a.txt'), 'utf8'), 'draft');
  t.is(box.git(repo, 'rev-parse', 'draft'), draft);
  t.deepEqual(
    [(await status('finish')).status, (await status('other')).status],
    ['done', 'moving'],
  );

  await rooms('reopen finish');
  await advance('finish');
  t.is((await status('finish')).status, 'idle');
  await rooms('do More --room finish');
  commit(`${repo}-finish-t02`, 'c.txt', 'again');
  await rooms("done finish T02 --done Works --next 'none (small)' --tick all");
  await advance('finish');
  await rooms('answer finish D02 a');
  t.is((await status('finish')).status, 'done');
});

test('the radar sees two jobs conflict, and does not blame one for what has landed', async (t) => {
  const { repo, rooms, status, commit, worktree } = await withJobs(t);
  await rooms('do One');
  commit(worktree('one'), 'landed.txt', 'one');
  commit(repo, 'landed.txt', 'main');
  await rooms('do Two');
  for (const room of ['one', 'two']) commit(worktree(room), 'both.txt', room);
  await rooms('sweep');
  t.deepEqual((await status('one')).conflicts, [
    { items: ['T01', 'two/T01'], files: ['both.txt'] },
  ]);
  t.regex(await rooms('status two'), /Would conflict\s+T01 and one\/T01 +· both\.txt/);
  await rooms('close two Unwanted --force');
  await rooms('sweep');
  t.deepEqual((await status('one')).conflicts, []);
});
