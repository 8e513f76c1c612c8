// The trial's flags and variables, and what it tells you before it spends anything.
import { parseArgs } from 'node:util';
import { explain, refuse } from '../../src/base/errors.ts';
import { PACKAGE } from './scenario.ts';

export type Settings = {
  key: string;
  address: string;
  /** What `npm pack` is given. */
  source: string;
  minutes: number;
  dollars: number;
  /** Start without asking. */
  yes: boolean;
  /** Leave the folder, with its record and transcripts. */
  keep: boolean;
};

const USAGE = 'npm run trial -- [--minutes 30] [--dollars 10] [--keep] [--yes]';

function readFlags(args: string[]) {
  const options = {
    minutes: { type: 'string', default: '30' },
    dollars: { type: 'string', default: '10' },
    keep: { type: 'boolean', default: false },
    yes: { type: 'boolean', default: false },
  } as const;
  try {
    return parseArgs({ args, options }).values;
  } catch (error) {
    return refuse(`${explain(error)}. Usage: ${USAGE}`);
  }
}

function limit(flag: string, typed: string): number {
  const value = Number(typed);
  if (value > 0 && value <= 1000) return value;
  return refuse(`--${flag} takes a number above 0, up to 1000.`);
}

export function readSettings(args: string[], env: NodeJS.ProcessEnv): Settings {
  const { minutes, dollars, keep, yes } = readFlags(args);
  const limits = { minutes: limit('minutes', minutes), dollars: limit('dollars', dollars) };
  const key =
    env.ANTHROPIC_API_KEY ||
    refuse('The trial calls a real model, and never uses your login. Set ANTHROPIC_API_KEY.');
  const address = env.ANTHROPIC_BASE_URL || 'https://api.anthropic.com';
  if (!/^https?:/.test(address) || !URL.canParse(address))
    refuse('ANTHROPIC_BASE_URL is not an http or https address. Correct it, or unset it.');
  return { key, address, source: PACKAGE, ...limits, keep, yes };
}

export function noticeFor({ source, address, minutes, dollars }: Settings): string {
  return [
    `A lead, two workers and a reviewer will add a feature to a copy of ${source}.`,
    `They call ${new URL(address).origin} with ANTHROPIC_API_KEY, which may cost up to about $${dollars}.`,
    `The trial stops once Claude Code's own estimate reaches that, or after ${minutes} minutes.`,
    'It allows every command that they ask to run. They get a throwaway HOME, but run as your user.',
  ].join('\n');
}
