// A base whose remote has moved on. Every remote here is a folder or a script in the sandbox.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { fetchUnattended } from '../../src/github/background-fetch.ts';
import { setPrefersPullRequest } from '../../src/github/choices.ts';
import { fetchBase } from '../../src/github/remote-base.ts';
import { workerSpec } from '../../src/launch/member-spec.ts';
import { readListed } from '../../src/snapshot/snapshot.ts';
import { fetchDuty } from '../../src/sweep/fetch.ts';
import { GitHubStandIn } from '../support/github.ts';
import { INT, isRunning, openShop } from '../support/shop.ts';
import { until } from '../support/until.ts';

const BEHIND = 'main is 3 commits behind origin/main in app. Run `git pull origin main` on it.';

/** Nobody has fetched the three commits that `origin` has gained. */
async function threeBehind(t) {
  const shop = await openShop(t);
  const { box, git } = shop;
  const origin = join(box.root, 'origin');
  git('clone', '-c', 'user.name=Other', '-c', 'user.email=other@example.com', '.', origin);
  git('remote', 'add', 'origin', origin);
  for (const name of ['one', 'two', 'three']) shop.commit(origin, { [`${name}.txt`]: name });
  return { ...shop, origin };
}

test('a base that is behind is named by the sweeper, status, sync and a start', async (t) => {
  const { context, rooms, json, git, finish, shown } = await threeBehind(t);
  const before = git('rev-parse', 'main');
  const snapshot = await readListed(context.home);
  await fetchDuty().run({ context, snapshot, byHand: false, wokeUp: true });
  t.deepEqual((await readListed(context.home)).notices, [BEHIND]);
  t.true((await rooms('status')).includes(BEHIND));
  await rooms('new', 'second', 'Second', '--beside');
  await finish({ 'cart.js': '' });
  t.is(shown.filter((line) => line === `warning: ${BEHIND}`).length, 2);
  t.true((await rooms('sync', 'shop')).includes(`already has all of main. ${BEHIND}`));
  t.is(git('rev-parse', 'main'), before);
  git('commit', '--allow-empty', '-m', 'Mine');
  const [, advice = ''] = /Run `git (.*)` on it/.exec(await rooms('status')) ?? [];
  git(...advice.split(' '));
  t.notRegex((await json('status', 'shop'))[0].warnings.join(), /behind/);
});

test("work for a pull request follows the remote's base, and can still land here", async (t) => {
  const { context, repo, origin, rooms, finish, commit, filesOn, fields } = await threeBehind(t);
  setPrefersPullRequest(context.home, repo, true);
  const { worktree } = await finish({ 'cart.js': '' });
  t.true(existsSync(join(worktree, 'three.txt')));
  await rooms('merge', 'shop', 'T01');
  commit(origin, { 'four.txt': '' });
  t.regex(await rooms('sync', 'shop'), /now has all of origin\/main/);
  t.regex(await rooms('land', 'shop'), /1 file/);
  t.deepEqual(filesOn('main'), ['README.md']);
  await rooms('answer', 'shop', 'D01', 'a');
  t.is((await fields('D01')).status, 'final');
  t.deepEqual(filesOn('main'), filesOn(INT));
});

test('repo.github picks the remote, unpushed commits stay out, and prompts name it all', async (t) => {
  const { box, repo, context, useTeam, add, commit, shown, rooms, teamFile } = await openShop(t);
  const github = await GitHubStandIn.start(t, box);
  github.addRemote(repo, 'upstream', 'first/app');
  github.addRemote(repo, 'company', 'acme/app');
  github.commit('acme/app', 'main', { 'theirs.txt': '' });
  commit(repo, { 'unpushed.txt': '' });
  const project = 'https://github.com/orgs/acme/projects/7';
  await useTeam(`project: ${project}
repo: {land: pr, github: acme/app, docs_repos: [acme/docs, acme/site]}
roles: {builder: {prompt_text: "@@GITHUB_REPO@@; @@DOCS_REPOS@@; @@PROJECT_URL@@"}}`);
  const spec = await workerSpec(context, { room: 'shop', item: await add({ owner: 'builder' }) });
  t.true(JSON.stringify(spec).includes(`acme/app; acme/docs, acme/site; ${project}`));
  t.deepEqual(box.git(spec.cwd, 'ls-files').split('\n'), ['README.md', 'theirs.txt']);
  t.regex(shown.join('\n'), /starts from company\/main, without the 1 commit/);
  t.regex(await rooms('check', 'shop'), /docs repos +acme\/docs, acme\/site/);

  box.write(teamFile, 'project: 7\nrepo: {github: a/b, docs_repos: [A/B, c/d, c/d, e]}');
  await t.throwsAsync(rooms('check', 'shop'), {
    message: /(?=.*Project's address)(?=.*repo.github itself)(?=.*twice)(?=.*"e" in docs_repos)/s,
  });
});

test('a fetch cannot prompt, ends with its ssh at the time limit, and backs off', async (t) => {
  const { box, repo, context, git, read } = await openShop(t);
  const [calls, pid] = [join(box.root, 'calls'), join(box.root, 'pid')];
  const note = `echo "$* askpass=$GIT_ASKPASS$SSH_ASKPASS $SSH_ASKPASS_REQUIRE" >>${calls}`;
  const ssh = box.write(join(box.root, 'ssh'), `#!/bin/sh\n${note}\necho Denied >&2\n`, 0o755);
  git('config', 'core.sshCommand', `${ssh} -i key`);
  git('remote', 'add', 'origin', 'git@github.com:acme/app');
  const home = { ...context.home, env: { ...box.env, GIT_ASKPASS: 'ask', SSH_ASKPASS: 'ask' } };
  const fetch = () => fetchBase(home, { repo, base: 'main' }, { timeoutMs: 60_000, freshMs: 0 });
  t.like(await fetch(), { failures: 1, problem: 'Denied.' });
  t.like(await fetch(), { failures: 1 });
  t.regex(read(calls), /^-i key -o BatchMode=yes .* askpass= never\n$/);
  const insisting = { timeoutMs: 60_000, retryMs: 0 };
  t.like(await fetchBase(home, { repo, base: 'main' }, insisting), { failures: 2 });

  box.write(ssh, `#!/bin/sh\necho $$ >${pid}\nexec sleep 600\n`);
  const branch = { repo, remote: 'origin', branch: 'main' };
  t.is(await fetchUnattended(box.env, branch, 2000), 'it took too long.');
  await until('ssh to end', () => !existsSync(pid) || !isRunning(read(pid)));
});
