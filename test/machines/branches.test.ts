import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { gateAtTurnEnd } from '../../src/merging/turn-end-gate.ts';
import { inContainer, overSsh } from '../support/remote-room.ts';
import type { Sandbox } from '../support/sandbox.ts';

const SPAWN = 'spawn export T01 --target remote --backend shell';
const DONE = "done export T01 --tick all --done works --next 'none (last)'";
const TEAM = `
repo:
  copy: [.env.local]
  bootstrap: echo "$ROOMS_REPO" > built.local
  gate: pwd; grep second export.txt
roles:
  builder: { target: remote, gate_on_stop: true }
`;

function commit(box: Sandbox, folder: string, file: string, text: string) {
  box.write(join(folder, file), text);
  box.git(folder, 'add', '.');
  box.git(folder, 'commit', '-m', `Write ${file}`);
}

test.serial(
  'the base goes out over ssh, and the branch comes back to be merged and landed',
  async (t) => {
    const { rooms, json, contextOf, box, remote, repo, root } = await overSsh(t);
    commit(box, repo, '.gitignore', '*.local\n');
    commit(box, repo, '.rooms/team.yaml', TEAM);
    box.write(join(repo, '.env.local'), 'KEY=1');
    await rooms('check export --approve');
    await rooms('set export T01 owner=builder');
    await rooms('spawn export T01 --backend shell');

    const [there, mirror] = [root, box.root].map((folder) => join(folder, 'shop-export-t01')) as [
      string,
      string,
    ];
    t.is(readFileSync(join(there, '.env.local'), 'utf8'), 'KEY=1');
    t.is(readFileSync(join(there, 'built.local'), 'utf8').trim(), join(root, 'shop'));
    t.false(existsSync(join(mirror, 'built.local')));

    commit(remote, there, 'export.txt', 'first\n');
    const endTurn = () => gateAtTurnEnd(contextOf(), { room: 'export', member: 't01' });
    t.regex((await endTurn()) ?? '', new RegExp(`exited with 1.*${there}`, 's'));
    remote.write(join(there, 'export.txt'), 'second\n');
    t.is(await endTurn(), undefined);
    t.like(await json('diff export T01'), {
      files: [{ path: 'export.txt' }],
      uncommitted: ['export.txt'],
    });
    await t.throwsAsync(rooms(DONE), { message: /uncommitted changes: export\.txt/ });
    remote.git(there, 'commit', '-a', '--amend', '--no-edit');
    await rooms(DONE);
    await rooms('merge export T01');
    await rooms('land export');
    await rooms('answer export D01 a');
    t.is(readFileSync(join(repo, 'export.txt'), 'utf8'), 'second\n');

    remote.write(join(there, 'afterthought.txt'), 'Keep me');
    t.regex(await rooms('prune export --yes'), /uncommitted changes on its target/);
    remote.git(there, 'clean', '-f');
    await rooms('prune export --yes');
    t.deepEqual([there, mirror].map(existsSync), [false, false]);
  },
);

test.serial(
  'a conflict is settled in the container, and work on either side is kept',
  async (t) => {
    const { rooms, run, contextOf, box, remote, repo, root, docker } = await inContainer(t);
    await rooms(SPAWN);
    const [there, mirror] = [root, box.root].map((folder) => join(folder, 'shop-export-t01')) as [
      string,
      string,
    ];
    commit(remote, there, 'README.md', 'theirs\n');
    docker.down('dev');
    await t.throwsAsync(rooms('diff export T01'), {
      message: /Cannot fetch.*remote does not answer/,
    });
    docker.up('dev', remote);

    commit(box, repo, 'README.md', 'ours\n');
    await rooms('sync export');
    await rooms(DONE);
    t.is((await run(contextOf().actor, 'merge export T01')).exitCode, 1);
    remote.git(there, 'merge', '-X', 'ours', 'rooms/export/int');

    commit(box, mirror, 'by-owner.txt', 'mine\n');
    const { message } = await t.throwsAsync(rooms(DONE), {
      message: /changed both on remote and in/,
    });
    box.git(mirror, 'merge', /git merge (\S+)`/.exec(message)?.[1] ?? '');
    await rooms(DONE);

    docker.down('dev');
    await rooms('merge export T01');
    t.is(box.git(repo, 'show', 'rooms/export/int:README.md'), 'theirs');
    t.is(box.git(repo, 'show', 'rooms/export/int:by-owner.txt'), 'mine');
  },
);

test.serial('a bootstrap that fails on the target leaves no worktree on either side', async (t) => {
  const { rooms, json, box, repo, root } = await inContainer(t);
  commit(box, repo, '.rooms/team.yaml', 'repo: { bootstrap: "echo no disk; exit 3" }');
  await rooms('check export --approve');
  await t.throwsAsync(rooms(SPAWN), { message: /exited with 3 on remote \(no disk\)/ });
  t.false([root, box.root].some((folder) => existsSync(join(folder, 'shop-export-t01'))));
  t.like(await json('show export T01'), { fields: { state: 'todo' } });
});
