import { refuse } from '../../base/errors.ts';
import type { Adapter, Driver } from '../common/adapter.ts';

/** A program from `backends` in the config. It takes part by running `rooms` commands. */
export function anyCommand(template: readonly string[]): Adapter {
  return {
    hasHooks: false,
    takesRules: false,
    interruptKey: 'C-c',
    wake: undefined,
    driver: async () => driverFor(template),
  };
}

function driverFor(template: readonly string[]): Driver {
  const [program = ''] = template;
  return {
    async preflight(run) {
      if (program.includes('{')) return;
      const { code } = await run(['/bin/sh', '-c', 'command -v "$0"', program]);
      if (code !== 0)
        refuse(`${program} was not found. Install it, or fix "backends" in the config.`);
    },

    async command({ title, cwd, instructions, kickoff, args }) {
      const prompt = [instructions, kickoff].filter(Boolean).join('\n\n');
      const values = { '{name}': title, '{workdir}': cwd, '{prompt}': prompt };
      const filled = template.map((word) =>
        word.replace(/\{(?:name|workdir|prompt)\}/g, (key) => values[key as keyof typeof values]),
      );
      return [...filled, ...args];
    },
  };
}
