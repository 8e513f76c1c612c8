import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import test, { type ExecutionContext } from 'ava';
import fc from 'fast-check';
import { NoAnswer } from '../../tmux/target.ts';
import { composeTarget } from '../../tmux/targets/compose.ts';
import { forAnyShell, sshTarget } from '../../tmux/targets/ssh.ts';
import { Docker } from '../support/docker.ts';
import { Sandbox } from '../support/sandbox.ts';
import { Sshd } from '../support/sshd.ts';

const AWKWARD = [
  'two words',
  `it's "so"`,
  '$(echo x) `id` $HOME',
  'a\\b\\',
  '!!',
  '%s%%',
  'l1\nl2',
  '',
  '-n',
  '*',
  '~',
  'é;',
];
const PRINT_EACH = ['sh', '-c', 'printf "%s\\0" "$@"', 'sh'];

const PLACES = {
  async ssh(t: ExecutionContext, box: Sandbox, remote: Sandbox) {
    const sshd = await Sshd.start(t, remote);
    const { ssh: destination, ssh_options: options } = sshd.target;
    return {
      target: sshTarget('remote', { destination, options }, box.env),
      end: () => sshd.kill(),
    };
  },
  async compose(_t: ExecutionContext, box: Sandbox, remote: Sandbox) {
    const docker = new Docker(box);
    docker.up('dev', remote);
    const file = box.write(join(box.root, 'my project/compose.yaml'), '');
    return {
      target: composeTarget('remote', { file, service: 'dev' }, box.env),
      end: () => docker.down('dev'),
    };
  },
};

for (const [kind, open] of Object.entries(PLACES)) {
  test(`${kind}: arguments, input and exit codes cross unchanged, and silence is no exit code`, async (t) => {
    const [box, remote] = [new Sandbox(t), new Sandbox(t)];
    const { target, end } = await open(t, box, remote);
    const { stdout } = await target.run([...PRINT_EACH, ...AWKWARD]);
    t.deepEqual(stdout.split('\0').slice(0, -1), AWKWARD);

    const script = 'cat; printf %s "$HOME" >&2; exit 1';
    t.deepEqual(await target.run(['sh', '-c', script], { input: '~.\n\r' }), {
      code: 1,
      stdout: '~.\n\r',
      stderr: remote.user,
    });
    t.is((await target.run(['no-such-program'])).code, 127);

    await end();
    await t.throwsAsync(target.run(['true']), {
      instanceOf: NoAnswer,
      message: /^remote does not answer \(.+\)$/,
    });
  });
}

test('any words survive the login shell', (t) => {
  const word = fc.string({ unit: fc.constantFrom(...`'"\\\n\t !%$\`(){}*~;&|#=-0a7é`) });
  const survives = fc.property(fc.array(word, { minLength: 1 }), (words) => {
    const line = forAnyShell([...PRINT_EACH, ...words]);
    const { stdout } = spawnSync('sh', ['-c', line], { encoding: 'utf8' });
    t.deepEqual(stdout.split('\0').slice(0, -1), words);
    t.notRegex(line, /[\n!]|\\[\\']/);
  });
  fc.assert(survives, { seed: 9, numRuns: 30 });
});
