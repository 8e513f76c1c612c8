import { NoAnswer, runHere } from '../target.ts';
import { causeIn, type RemoteTarget, targetThrough } from './client.ts';

export type ComposeProject = { file: string; project?: string };

function compose({ file, project }: ComposeProject): string[] {
  return ['docker', 'compose', '-f', file, ...(project ? ['-p', project] : [])];
}

export function composeTarget(
  name: string,
  place: ComposeProject & { service: string },
  env: NodeJS.ProcessEnv,
): RemoteTarget {
  return targetThrough(name, {
    env,
    argvFor: (argv, { terminal }) => [
      ...compose(place),
      'exec',
      // A container may not know the user's own terminal type, and tmux refuses one it does not.
      ...(terminal ? ['-e', 'TERM=xterm-256color'] : ['-T']),
      place.service,
      ...argv,
    ],
  });
}

export async function runningServices(
  place: ComposeProject,
  env: NodeJS.ProcessEnv,
): Promise<string[]> {
  const argv = [...compose(place), 'ps', '--services', '--status', 'running'];
  const { code, stdout, stderr } = await runHere({ argv, env });
  if (code !== 0) throw new NoAnswer(causeIn(stderr) ?? 'docker failed');
  return stdout.split('\n').filter(Boolean);
}
