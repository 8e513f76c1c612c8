// Attaching and coming back. A second tmux server stands in for the user's terminal.
import { spawnSync } from 'node:child_process';
import test, { type ExecutionContext } from 'ava';
import { switchTo } from '../../src/actions/sessions/view.ts';
import { launcherPath } from '../../src/base/install.ts';
import { inProcess } from '../support/in-process.ts';
import { until } from '../support/until.ts';

const ATTACH = `${process.execPath} ${launcherPath} attach export scout; echo "back with $?"; sleep 600`;

async function withSeat(t: ExecutionContext) {
  const world = await inProcess(t);
  const { box, rooms } = world;
  const on =
    (socket: string) =>
    (...args: string[]) =>
      spawnSync('tmux', ['-u', '-L', socket, ...args], { env: box.env, encoding: 'utf8' }).stdout;
  const [tmux, terminal] = [on('test'), on('terminal')];
  t.teardown(() => terminal('kill-server'));
  box.configure({ backends: { cat: { command: ['sh', '-c', 'echo "agent here"; cat'] } } });
  tmux('new-session', '-d', '-s', 'mine', 'echo "my own session"; sleep 600');
  tmux('bind-key', '-n', 'F5', 'display-message', 'my own key');
  const ownSettings = () => [
    tmux('list-keys', '-T', 'root'),
    tmux('list-keys', '-T', 'prefix'),
    tmux('show-options', '-g'),
    tmux('show-options', '-t', 'mine'),
  ];
  const before = ownSettings();
  await rooms('new export Export --no-repo');
  await rooms('open export scout --backend cat');
  const screen = () => terminal('capture-pane', '-p');
  return {
    ...world,
    tmux,
    isUnchanged: () => t.deepEqual(ownSettings(), before),
    open: (command: string) => terminal('new-session', '-d', '-x', '100', '-y', '30', command),
    press: (key: string) => terminal('send-keys', key),
    shows: (text: string) =>
      until(
        () => `"${text}" in:\n${screen()}`,
        () => screen().includes(text),
      ),
  };
}

const PLACES = {
  'outside tmux': () => `unset TMUX; ${ATTACH}`,
  'inside another server': () => ATTACH,
  'inside the same server': () => `unset TMUX; tmux -L test new-session '${ATTACH}'`,
};

for (const [place, command] of Object.entries(PLACES)) {
  test.serial(`Ctrl+Q comes back from ${place}`, async (t) => {
    const { open, press, shows, rooms, tmux, isUnchanged } = await withSeat(t);
    open(command());
    await shows('Turn on its');
    press('Enter');
    await shows('agent here');
    await shows('Ctrl+Q goes back');
    press('F5');
    await shows('my own key');
    press('C-q');
    await shows('back with 0');
    t.is(await rooms('state export scout'), 'no_status\n');
    t.is(tmux('show-options', '-sv', 'extended-keys'), 'off\n');
    isUnchanged();
  });
}

test.serial('a client that switches to a session switches back', async (t) => {
  const { box, contextOf, tmux, open, press, shows } = await withSeat(t);
  const address = { room: 'export', member: 'scout' };
  t.false(await switchTo(contextOf(), address));
  open('unset TMUX; tmux -L test attach -t mine');
  await shows('my own session');
  const [TMUX, TMUX_PANE] = tmux(
    'display-message',
    '-p',
    '-t',
    'mine:',
    '#{socket_path},#{pid},0 #{pane_id}',
  )
    .trim()
    .split(' ');
  Object.assign(box.env, { TMUX, TMUX_PANE });
  t.true(await switchTo(contextOf(), address));
  await shows('agent here');
  press('C-q');
  await shows('my own session');
});
