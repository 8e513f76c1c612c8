// What each target and the broker lack, for `rooms targets`, `rooms doctor` and `rooms check`.
import { localTarget } from '../../tmux/target.ts';
import { runningServices } from '../../tmux/targets/compose.ts';
import { hostId } from '../actions/remote/invitations.ts';
import { explain } from '../base/errors.ts';
import { installedVersion } from '../base/install.ts';
import { brokerInConfig, connectTo, nameOf } from '../messages/transports/broker.ts';
import type { Home } from '../record/home.ts';
import { projectOf } from '../sessions/far-targets.ts';
import type { Finding } from '../sessions/finding.ts';
import { lacksOf, surveyTarget, usesBroker } from '../sessions/survey.ts';
import { LOCAL, targetSetting } from '../sessions/targets.ts';

type Problem = { text: string; fix: string };

export type TargetReport = {
  name: string;
  kind: 'local' | 'ssh' | 'compose';
  /** The ssh destination or the compose service. */
  address: string;
  answers: boolean;
  /** How its members reach the room. */
  reach: 'home' | 'broker';
  problems: Problem[];
};

export function reportOnTargets(home: Home, names?: readonly string[]): Promise<TargetReport[]> {
  const wanted = new Set(names ?? [LOCAL, ...Object.keys(home.config().targets)]);
  return Promise.all(
    [...wanted].map((name) => (name === LOCAL ? onLocal(home) : onFar(home, name))),
  );
}

async function onLocal(home: Home): Promise<TargetReport> {
  const { code } = await localTarget(home.env).run(['tmux', '-V']);
  const problems = code === 0 ? [] : [{ text: 'has no tmux', fix: 'Install tmux' }];
  return { name: LOCAL, kind: 'local', address: '', answers: true, reach: 'home', problems };
}

async function onFar(home: Home, name: string): Promise<TargetReport> {
  const { ssh, service = '' } = targetSetting(home, name);
  const place = {
    name,
    kind: ssh ? 'ssh' : 'compose',
    address: ssh ?? service,
    reach: usesBroker(home, name) ? 'broker' : 'home',
  } as const;
  try {
    const members = service.includes('{name}') ? await membersWithContainers(home, name) : [''];
    const problems = await Promise.all(members.map((member) => problemsOf(home, name, member)));
    return { ...place, answers: true, problems: problems.flat() };
  } catch (error) {
    const fix = ssh
      ? `Check that \`ssh ${ssh}\` logs in without asking anything`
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

async function problemsOf(home: Home, target: string, member: string): Promise<Problem[]> {
  const survey = await surveyTarget(home, { target, name: member });
  const problems = lacksOf(home, target, survey);
  if (!survey.claude) {
    problems.push({ text: 'has no Claude Code', fix: 'Install it there, and log in' });
  }
  if (survey.version && survey.version !== installedVersion()) {
    problems.push({
      text: `has rooms ${survey.version}`,
      fix: `Install ${installedVersion()} there`,
    });
  }
  return problems.map(({ text, fix }) => ({ text: member ? `${text} for ${member}` : text, fix }));
}

/** Empty when there is no transport. */
export async function brokerFindings(home: Home): Promise<Finding[]> {
  const setting = home.config().transport;
  if (!setting) return [];
  const subject = 'broker';
  try {
    const broker = brokerInConfig(home, setting);
    const transport = await connectTo(broker);
    // Only a write shows that the broker stores things, and that this login may.
    const feed = `${hostId(home) ?? 'new'}_check`;
    await transport.append(feed, `check-${Date.now()}`, '{}').finally(() => transport.close());
    return [{ subject, ok: true, text: `${nameOf(broker)} answers` }];
  } catch (error) {
    const fix = 'Check "transport" in the config, and that the broker runs (`nats-server -js`).';
    return [{ subject, ok: false, text: explain(error).replace(/\.$/, ''), fix }];
  }
}

/** The named targets, or every one in the config, and the broker. */
export async function remoteFindings(home: Home, names?: readonly string[]): Promise<Finding[]> {
  const far = (names ?? Object.keys(home.config().targets)).filter((name) => name !== LOCAL);
  const [reports, broker] = await Promise.all([reportOnTargets(home, far), brokerFindings(home)]);
  const findings = reports.flatMap(({ name, problems }): Finding[] => {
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
  return [...findings, ...broker];
}
