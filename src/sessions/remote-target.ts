// Turns an entry under `targets` in the config into a way to run programs there.
import { dirname } from 'node:path';
import type { RemoteTarget } from '../../tmux/targets/client.ts';
import { type ComposeProject, composeTarget } from '../../tmux/targets/compose.ts';
import { sshTarget } from '../../tmux/targets/ssh.ts';
import { expandHome } from '../base/paths.ts';
import type { Home } from '../record/home.ts';
import { withoutIdentity } from './environment.ts';
import { type Address, serviceOf, type TargetSetting, targetSetting } from './targets.ts';

export function projectOf(
  home: Home,
  { compose_file = '', project }: TargetSetting,
): ComposeProject {
  return { file: expandHome(compose_file, home.user, dirname(home.configFile)), project };
}

export function remoteTarget(
  home: Home,
  { target, name }: Pick<Address, 'target' | 'name'>,
): RemoteTarget {
  const setting = targetSetting(home, target);
  const env = withoutIdentity(home.env);
  const { ssh: destination, ssh_options: options } = setting;
  if (destination) return sshTarget(target, { destination, options }, env);
  const service = serviceOf(setting, name);
  return composeTarget(target, { ...projectOf(home, setting), service }, env);
}
