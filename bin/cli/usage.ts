import type { AnyCommand, Flag } from './command.ts';

/** `rooms add <room> <title> [flags]` */
export function usageOf(name: string, { args, flags = {} }: AnyCommand): string {
  const words = args.map((spec) => {
    if (spec.endsWith('...')) return `[${spec.slice(0, -3)}…]`;
    return spec.endsWith('?') ? `[${spec.slice(0, -1)}]` : `<${spec}>`;
  });
  return ['rooms', name, ...words, ...(Object.keys(flags).length > 0 ? ['[flags]'] : [])].join(' ');
}

/** `-o, --option <text>…` */
export function spellFlag(key: string, { short, value, repeats }: Flag): string {
  return `${short ? `-${short}, ` : ''}--${key}${value ? ` <${value}>` : ''}${repeats ? '…' : ''}`;
}
