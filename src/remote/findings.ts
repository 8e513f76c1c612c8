// What each target and the broker lack, for `rooms targets`, `rooms doctor` and `rooms check`.

import { quote } from '../../tmux/script.ts';
import { localTarget } from '../../tmux/target.ts';
import { runningServices } from '../../tmux/targets/compose.ts';
import { BACKENDS, oneOf } from '../agents/registry.ts';
import { explain } from '../base/errors.ts';
import type { Finding } from '../base/finding.ts';
import { installedVersion } from '../base/install.ts';
import type { Home } from '../record/home.ts';
import { projectOf } from '../sessions/remote-target.ts';
import { LOCAL, targetSetting } from '../sessions/targets.ts';
import { hostId } from './invitations.ts';
import { brokerLackOn } from './targets/reach.ts';
import { type Lack, lacksOf, surveyTarget, usesBroker } from './targets/survey.ts';
import { brokerInConfig, nameOf } from './transports/broker.ts';
import { connectTo } from './transports/connect.ts';
import { Unreachable } from './transports/transport.ts';

export type TargetReport = {
  name: string;
  kind: 'local' | 'ssh' | 'compose';
  /** The ssh destination or the compose service. */
  address: string;
  answers: boolean;
  /** How its members reach the room. */
  reach: 'home' | 'broker';
  problems: Lack[];
};

/** `broker` is absent when there is no transport. */
export async function inspectTargets(
  home: Home,
  names: readonly string[] = [LOCAL, ...Object.keys(home.config().targets)],
): Promise<{ targets: TargetReport[]; broker?: Finding }> {
  const broker = await onBroker(home);
  // If the broker fails from the host, report that once and skip trying it from each target.
  const reports = [...new Set(names)].map((name) =>
    name === LOCAL ? onLocal(home) : onRemote(home, name, broker?.ok === true),
  );
  return { targets: await Promise.all(reports), broker };
}

async function onLocal(home: Home): Promise<TargetReport> {
  const { code } = await localTarget(home.env).run(['tmux', '-V']);
  const problems = code === 0 ? [] : [{ text: 'has no tmux', fix: 'Install tmux' }];
  return { name: LOCAL, kind: 'local', address: '', answers: true, reach: 'home', problems };
}

async function onRemote(home: Home, name: string, triesBroker: boolean): Promise<TargetReport> {
  const { ssh, ssh_options = [], service = '' } = targetSetting(home, name);
  const place = {
    name,
    kind: ssh ? 'ssh' : 'compose',
    address: ssh ?? service,
    reach: usesBroker(home, name) ? 'broker' : 'home',
  } as const;
  try {
    const members = service.includes('{name}') ? await membersWithContainers(home, name) : [''];
    const problems = await Promise.all(
      members.map((member) => problemsOf(home, name, member, triesBroker)),
    );
    return { ...place, answers: true, problems: problems.flat() };
  } catch (error) {
    const fix = ssh
      ? `Check that \`ssh ${[...ssh_options, ssh].map(quote).join(' ')}\` logs in without asking anything`
      : 'Check that `docker compose` works, and start the service with `up -d`';
    return {
      ...place,
      answers: false,
      problems: [{ text: explain(error).replace(`${name} `, ''), fix }],
    };
  }
}

async function membersWithContainers(home: Home, target: string): Promise<string[]> {
  const setting = targetSetting(home, target);
  const [before = '', after = ''] = (setting.service ?? '').split('{name}');
  const members = (await runningServices(projectOf(home, setting), home.env))
    .filter((service) => service.startsWith(before) && service.endsWith(after))
    .map((service) => service.slice(before.length, service.length - after.length));
  if (members.length === 0) throw new Error(`has no running service like ${setting.service}`);
  return members;
}

async function problemsOf(
  home: Home,
  target: string,
  member: string,
  triesBroker: boolean,
): Promise<Lack[]> {
  const survey = await surveyTarget(home, { target, name: member });
  const problems = lacksOf(home, target, survey);
  if (!survey.agent) {
    const fix =
      'Install one there and log in, or put its folder on the PATH in the target\'s "env"';
    problems.push({ text: `has no ${oneOf(BACKENDS, 'label')}`, fix });
  }
  if (survey.version && survey.version !== installedVersion()) {
    problems.push({
      text: `has rooms ${survey.version}`,
      fix: `Install ${installedVersion()} there`,
    });
  } else if (survey.installRoot && triesBroker && usesBroker(home, target)) {
    const lack = await brokerLackOn(home, { room: '', name: member, target });
    if (lack) problems.push(lack);
  }
  return problems.map(({ text, fix }) => ({ text: member ? `${text} for ${member}` : text, fix }));
}

async function onBroker(home: Home): Promise<Finding | undefined> {
  const setting = home.config().transport;
  if (!setting) return undefined;
  const subject = 'broker';
  let name = 'it';
  try {
    const broker = brokerInConfig(home, setting);
    name = nameOf(broker);
    const transport = await connectTo(broker);
    // Only a write shows that the broker stores things, and that this login may.
    const feed = `${hostId(home) ?? 'new'}_check`;
    await transport.append(feed, `check-${Date.now()}`, '{}').finally(() => transport.close());
    return { subject, ok: true, text: `${name} answers` };
  } catch (error) {
    if (!(error instanceof Unreachable)) {
      // A refusal names its own fix.
      return { subject, ok: false, text: explain(error).replace(/\.$/, '') };
    }
    const start =
      setting.kind === 'nats' ? ', and that it runs with JetStream (`nats-server -js`)' : '';
    const fix = `Check "transport" in the config${start}.`;
    return { subject, ok: false, text: `${name} does not answer (${error.message})`, fix };
  }
}

/** The named targets, or every one in the config, and the broker. */
export async function remoteFindings(home: Home, names?: readonly string[]): Promise<Finding[]> {
  const remote = (names ?? Object.keys(home.config().targets)).filter((name) => name !== LOCAL);
  const { targets, broker } = await inspectTargets(home, remote);
  const findings = targets.flatMap(({ name, problems }): Finding[] => {
    const subject = `target ${name}`;
    if (problems.length === 0)
      return [{ subject, ok: true, text: `${name} has all that it needs` }];
    return problems.map(({ text, fix }) => ({
      subject,
      ok: false,
      text: `${name} ${text}`,
      fix: `${fix}.`,
    }));
  });
  return broker ? [...findings, broker] : findings;
}
