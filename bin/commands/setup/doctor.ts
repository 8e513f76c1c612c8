import type { Finding } from '../../../src/base/finding.ts';
import { oneLine } from '../../../src/base/text.ts';
import { launchd } from '../../../src/phone/service/launchd.ts';
import { systemd } from '../../../src/phone/service/systemd.ts';
import type { Home } from '../../../src/record/home.ts';
import { checked, homeFindings } from '../../../src/setup/home-findings.ts';
import { hookFindings } from '../../../src/setup/hook-findings.ts';
import { sessionFindings } from '../../../src/setup/session-findings.ts';
import { defineCommand } from '../../cli/command.ts';
import { dim, green, red, yellow } from '../../cli/style.ts';

export default defineCommand({
  summary: 'Check the set-up and the records, and print the fix for each finding',
  args: [],
  flags: { notify: { help: 'also send a test notification' } },
  examples: ['rooms doctor'],
  standalone: true,
  async run(context, _args, { notify }) {
    const { home } = context;
    const groups = await Promise.all([
      checked('sessions', () => sessionFindings(context)),
      hookFindings(home, [launchd.file(home), systemd.file(home)]),
      homeFindings(home),
      checked('config', () => keyFindings(home)),
      checked('targets', () => machineFindings(home)),
      notify ? checked('notify', () => notifyFindings(home)) : [],
    ]);
    // A broken config fails several checks with the same words.
    const findings = [...new Map(groups.flat().map((it) => [it.text, it])).values()];
    const width = Math.max(...findings.map(({ subject }) => subject.length));
    return {
      json: findings,
      text: findings.map((finding) => describe(finding, width)).join('\n'),
      exitCode: findings.every(({ ok }) => ok) ? 0 : 1,
    };
  },
});

function describe({ subject, ok, text, fix }: Finding, width: number): string {
  const passed = fix ? yellow('!') : green('✓');
  const line = `${ok ? passed : red('✗')} ${subject.padEnd(width)}  ${oneLine(text)}`;
  return fix ? `${line}\n${' '.repeat(width + 4)}${dim(`→ ${oneLine(fix)}`)}` : line;
}

async function keyFindings(home: Home): Promise<Finding[]> {
  const config = home.config();
  if (Object.keys({ ...config.keys, ...config.commands }).length === 0) return [];
  const { ownKeys } = await import('../../../tui/actions/rebind.ts');
  const { ACTION_TABLE } = await import('../../../tui/actions/table.ts');
  const fix = `Edit ${home.configFile}.`;
  return ownKeys(config, ACTION_TABLE).faults.map((text) => ({
    subject: 'keys',
    ok: false,
    text,
    fix,
  }));
}

async function machineFindings(home: Home): Promise<Finding[]> {
  const { targets, transport } = home.config();
  if (!transport && Object.keys(targets).length === 0) return [];
  return (await import('../../../src/remote/findings.ts')).remoteFindings(home);
}

async function notifyFindings(home: Home): Promise<Finding[]> {
  const { sendTestNotification } = await import('../../../src/phone/notify/notifiers.ts');
  const subject = 'notify';
  const results = await sendTestNotification(home);
  if (results.length === 0) {
    const fix = `Set notify.ntfy or notify.command in ${home.configFile}.`;
    return [{ subject, ok: false, text: 'no notifier is set up', fix }];
  }
  return results.map(({ name, failure }) => ({
    subject,
    ok: !failure,
    text: `${name}: ${failure ?? 'a test was sent'}`,
  }));
}
