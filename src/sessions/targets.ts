import type { Config } from '../base/config.ts';
import { refuse } from '../base/errors.ts';
import { didYouMean } from '../base/text.ts';
import type { Home } from '../record/home.ts';

export const LOCAL = 'local';

/** The target of a member that joined with a token, from a machine that rooms cannot look into. */
export const INVITED = '(invited)';

export type TargetSetting = Config['targets'][string];

export type Address = { room: string; name: string; target: string; socket?: string };

export function targetSetting(home: Home, name: string): TargetSetting {
  const { targets } = home.config();
  const setting = Object.hasOwn(targets, name) ? targets[name] : undefined;
  const hint = didYouMean(name, [LOCAL, ...Object.keys(targets)]);
  return (
    setting ?? refuse(`No target "${name}".${hint || ' Add it under "targets" in the config.'}`)
  );
}

export function serviceOf({ service = '' }: TargetSetting, member: string): string {
  return service.replaceAll('{name}', member);
}

/** Names a machine or container. A target that gives each member a container has several. */
export function placeName(home: Home, { target, name }: Pick<Address, 'target' | 'name'>): string {
  return encodeURIComponent(`${target} ${serviceOf(targetSetting(home, target), name)}`.trim());
}
