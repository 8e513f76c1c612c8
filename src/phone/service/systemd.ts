import { join } from 'node:path';
import type { Manager } from './manager.ts';

const UNIT = 'rooms.service';
const systemctl = (...args: string[]) => ['systemctl', '--user', ...args];

export const systemd: Manager = {
  file: ({ env, user }) => join(env.XDG_CONFIG_HOME || join(user, '.config'), 'systemd/user', UNIT),
  render: ({ argv, env }) =>
    [
      '[Unit]',
      'Description=Rooms: the phone page and the sweep',
      '',
      '[Service]',
      `ExecStart=${argv.map((word, index) => quoted(index > 0 ? word.replaceAll('$', '$$$$') : word)).join(' ')}`,
      ...Object.entries(env).map(([name, value]) => `Environment=${quoted(`${name}=${value}`)}`),
      'Restart=on-failure',
      'RestartSec=5',
      '# Agents that the sweep started must outlive a restart of the page.',
      'KillMode=process',
      '',
      '[Install]',
      'WantedBy=default.target',
      '',
    ].join('\n'),
  stop: () => systemctl('disable', '--now', UNIT),
  start: () => [systemctl('daemon-reload'), systemctl('enable', '--now', UNIT)],
  settleMs: 0,
  advice: () => [
    'Its output: journalctl --user -u rooms',
    'To keep it running after you log out: loginctl enable-linger',
  ],
};

/** systemd reads C escapes inside quotes, and `%` as the start of a specifier. */
function quoted(text: string): string {
  return JSON.stringify(text).replaceAll('%', '%%');
}
