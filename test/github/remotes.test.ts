import { join } from 'node:path';
import test from 'ava';
import { parseRemoteUrl } from '../../src/github/address.ts';
import { chooseRemotes } from '../../src/github/remotes.ts';
import { scheduleAfter } from '../../src/github/schedule.ts';
import { Sandbox } from '../support/sandbox.ts';

test('every form of a remote address names its repo, and a folder names none', (t) => {
  const urls = [
    'git@github.com:acme/app.js.git',
    'ssh://git@GitHub.com:22/acme/app.js',
    'https://user:token@github.com/acme/app.js.git/',
  ];
  for (const url of urls) {
    t.deepEqual(parseRemoteUrl(url), { host: 'github.com', owner: 'acme', name: 'app.js' }, url);
  }
  for (const url of ['/srv/acme/app', 'file:///acme/app', '-oX:acme/app', 'x:a"b/c']) {
    t.is(parseRemoteUrl(url), undefined, url);
  }
});

test("the remotes are chosen by gh's and git's own settings", async (t) => {
  const box = new Sandbox(t);
  const repo = box.repo();
  const git = (...args: string[]) => box.git(repo, ...args);
  const chosen = async () => {
    const remotes = await chooseRemotes(box.env, repo, 'main');
    return [remotes?.base.name, remotes?.head.name, remotes?.base.github?.host];
  };
  git('remote', 'add', 'origin', 'https://git.example.com/acme/app');
  t.deepEqual(await chosen(), ['origin', 'origin', undefined]);
  box.write(join(box.user, '.config/gh/hosts.yml'), 'git.example.com:\n  user: me\n');
  git('remote', 'add', 'mine', 'https://git.example.com/me/app');
  git('config', 'remote.pushDefault', 'mine');
  t.deepEqual(await chosen(), ['origin', 'mine', 'git.example.com']);
  git('remote', 'add', 'upstream', 'https://git.example.com/first/app');
  t.is((await chosen())[0], 'upstream');
  git('config', 'remote.origin.gh-resolved', 'base');
  t.is((await chosen())[0], 'origin');
});

test("an alias in ssh's config counts as the host behind it", async (t) => {
  const box = new Sandbox(t);
  const repo = box.repo();
  const hosts = { work: 'github.com', port443: 'ssh.github.com', other: 'git.example.com' };
  const entries = Object.entries(hosts).map(([alias, host]) => `Host ${alias}\nHostName ${host}\n`);
  const config = box.write(join(box.root, 'ssh-config'), entries.join(''));
  // The real ssh, which finds its config by the account and not by HOME. It connects to nothing.
  const script = `#!/bin/sh\nPATH='${box.env.PATH}' exec ssh -F ${config} "$@"\n`;
  box.write(join(box.root, 'bin/ssh'), script, 0o755);
  const env = { ...box.env, PATH: `${box.root}/bin:${box.env.PATH}` };
  const repoAt = async (url: string) => {
    box.git(repo, 'config', 'remote.origin.url', url);
    return (await chooseRemotes(env, repo, 'main'))?.base.github;
  };
  for (const url of ['git@work:acme/app.git', 'work:acme/app', 'ssh://git@port443:443/acme/app']) {
    t.deepEqual(await repoAt(url), { host: 'github.com', owner: 'acme', name: 'app' }, url);
  }
  for (const url of ['git@other:acme/app', 'https://work/acme/app']) {
    t.is(await repoAt(url), undefined, url);
  }
});

test('the wait is capped, shorter while checks run, and longer with very many pull requests', (t) => {
  const last = { nextAt: 0, waitMs: 480_000, limitedUntil: 0, following: 'same' };
  const seconds = (round: object, count = 1) =>
    scheduleAfter(
      last,
      { hasChanged: false, hasRunningChecks: false, limitedUntil: 0, ...round },
      { following: 'same', count, now: 0 },
    ).nextAt / 1000;
  const changed = { hasChanged: true };
  t.deepEqual(
    [seconds({}), seconds({ hasRunningChecks: true }), seconds(changed), seconds(changed, 500)],
    [600, 120, 30, 200],
  );
});
