import { join } from 'node:path';
import type { Manager } from './manager.ts';

const LABEL = 'local.rooms.serve';
const domain = () => `gui/${process.getuid?.()}`;

export const launchd: Manager = {
  file: ({ user }) => join(user, 'Library/LaunchAgents', `${LABEL}.plist`),
  render: ({ argv, env, log }) =>
    [
      '<?xml version="1.0" encoding="UTF-8"?>',
      '<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">',
      '<plist version="1.0">',
      '<dict>',
      `  ${textEntry('Label', LABEL)}`,
      '  <key>ProgramArguments</key>',
      '  <array>',
      ...argv.map((word) => `    <string>${escaped(word)}</string>`),
      '  </array>',
      '  <key>EnvironmentVariables</key>',
      '  <dict>',
      ...Object.entries(env).map(([name, value]) => `    ${textEntry(name, value)}`),
      '  </dict>',
      '  <!-- launchd would otherwise throttle the page, and the agents that it starts. -->',
      `  ${textEntry('ProcessType', 'Interactive')}`,
      '  <key>RunAtLoad</key><true/>',
      '  <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>',
      '  <!-- Agents that the sweep started must outlive a restart of the page. -->',
      '  <key>AbandonProcessGroup</key><true/>',
      `  ${textEntry('StandardErrorPath', log)}`,
      '</dict>',
      '</plist>',
      '',
    ].join('\n'),
  stop: () => ['launchctl', 'bootout', `${domain()}/${LABEL}`],
  start: (file) => [['launchctl', 'bootstrap', domain(), file]],
  // `bootout` returns while the old job is still ending, and `bootstrap` fails until it has.
  settleMs: 30_000,
  advice: ({ log }) => [`Its errors go to ${log}`],
};

function textEntry(key: string, value: string): string {
  return `<key>${key}</key><string>${escaped(value)}</string>`;
}

function escaped(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}
