import test from 'ava';
import { build } from 'esbuild';
import { installRoot } from '../../src/base/install.ts';

const FOR_OTHER_MACHINES =
  /^(src\/remote|bin\/remote|tmux\/targets|src\/actions\/machines)\/|^src\/(sessions\/remote-target|sweep\/hosting)|^(@nats-io|ably)/;

/** These only look whether a member has a worktree on a target. */
const FOR_EVERY_MACHINE = /^src\/remote\/targets\/(sync|worktree)\.ts$/;

/** Commands that only those who use other machines run. */
const OWN = /^bin\/commands\/machines\/invite/;

function isRemote(file: string): boolean {
  return (FOR_OTHER_MACHINES.test(file) && !FOR_EVERY_MACHINE.test(file)) || OWN.test(file);
}

test('nothing for other machines is loaded by code that one machine runs', async (t) => {
  const { metafile } = await build({
    absWorkingDir: installRoot,
    entryPoints: ['bin/main.ts'],
    packages: 'external',
    platform: 'node',
    format: 'esm',
    bundle: true,
    write: false,
    metafile: true,
  });
  const eager = Object.entries(metafile.inputs)
    .filter(([file]) => !isRemote(file))
    .flatMap(([file, { imports }]) => imports.map((it) => ({ file, ...it })))
    .filter(({ kind, path }) => kind !== 'dynamic-import' && isRemote(path));
  t.true('src/remote/host/host.ts' in metafile.inputs);
  t.deepEqual(eager, []);
});
