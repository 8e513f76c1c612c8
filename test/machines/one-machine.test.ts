import test from 'ava';
import { build } from 'esbuild';
import { installRoot } from '../../src/base/install.ts';

const FOR_OTHER_MACHINES =
  /^(src\/(actions\/)?remote|src\/messages\/transports|tmux\/targets)\/|remote-target|sweep\/remote\/hosting|^(@nats-io|ably)/;

/** The files that only those who use other machines ever import. */
const OWN = /^(bin\/(cli\/remote|commands\/remote\/invite)|src\/sessions\/survey)/;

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
    .filter(([file]) => !FOR_OTHER_MACHINES.test(file) && !OWN.test(file))
    .flatMap(([file, { imports }]) => imports.map((it) => ({ file, ...it })))
    .filter(
      ({ kind, path }) =>
        kind !== 'dynamic-import' && (FOR_OTHER_MACHINES.test(path) || OWN.test(path)),
    );
  t.true('src/remote/host.ts' in metafile.inputs);
  t.deepEqual(eager, []);
});
