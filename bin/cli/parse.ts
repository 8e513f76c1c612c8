// Reads a command's words. Unlike the usual parsers it lets text start with a dash, because
// options such as `-o --json` and log lines such as "- tests pass" are ordinary here.

import { refuse } from '../../src/base/errors.ts';
import { InvalidInput } from '../../src/base/schema.ts';
import { didYouMean } from '../../src/base/text.ts';
import type { AnyCommand, Flag } from './command.ts';
import { usageOf } from './usage.ts';

export type Parsed = {
  args: Record<string, string | string[] | undefined>;
  flags: Record<string, string | string[] | boolean | undefined>;
};

export const COMMON_FLAGS: Record<string, Flag> = {
  json: { help: 'print JSON' },
  help: { help: 'show this help', short: 'h' },
};

const FLAG = /^(?:--([a-z][\w-]*)(?:=(.*))?|-([a-z]))$/is;

export function parseWords(name: string, command: AnyCommand, words: string[]): Parsed {
  const known = { ...command.flags, ...COMMON_FLAGS };
  const flags = unsetFlags(known);
  const positionals: string[] = [];
  const pending = [...words];
  for (let word = pending.shift(); word !== undefined; word = pending.shift()) {
    const [isFlag, long, attached, short] = FLAG.exec(word) ?? [];
    if (word === '--') positionals.push(...pending.splice(0));
    else if (!isFlag) positionals.push(word);
    else {
      const [key, flag] = findFlag(name, known, long, short);
      flags[key] = flagValue(key, flag, flags[key], attached, pending);
    }
  }
  return { args: flags.help ? {} : nameArgs(name, command, positionals), flags };
}

/** An action complains of its input `waitFor`, which the user typed as `--wait-for`. */
export function inTermsOfFlags(error: unknown, { flags = {} }: AnyCommand): unknown {
  if (!(error instanceof InvalidInput)) return error;
  const issues = error.issues.map((issue) => {
    const flag = String(issue.path[0]).replace(/[A-Z]/g, '-$&').toLowerCase();
    return Object.hasOwn(flags, flag) ? { ...issue, path: [`--${flag}`] } : issue;
  });
  return new InvalidInput(issues);
}

function unsetFlags(known: Record<string, Flag>): Parsed['flags'] {
  const flags: Parsed['flags'] = {};
  for (const [key, { value, repeats }] of Object.entries(known)) {
    if (repeats) flags[key] = [];
    else if (!value) flags[key] = false;
  }
  return flags;
}

function findFlag(name: string, known: Record<string, Flag>, long?: string, short?: string) {
  const found = Object.entries(known).find(([key, flag]) =>
    long ? key === long : flag.short === short,
  );
  if (found) return found;
  const typed = long ? `--${long}` : `-${short}`;
  const spellings = Object.keys(known).map((key) => `--${key}`);
  const hint = didYouMean(typed, spellings) || ` See \`rooms help ${name}\`.`;
  return refuse(`${name} has no flag ${typed}.${hint}`, 'usage');
}

function flagValue(
  key: string,
  flag: Flag,
  earlier: Parsed['flags'][string],
  attached: string | undefined,
  pending: string[],
) {
  if (!flag.value) {
    return attached === undefined || refuse(`--${key} takes no value. Give it alone.`, 'usage');
  }
  const value = attached ?? pending.shift();
  if (value === undefined) refuse(`--${key} needs a value: --${key} <${flag.value}>.`, 'usage');
  if (Array.isArray(earlier)) return [...earlier, value];
  if (earlier !== undefined) refuse(`--${key} is given twice. Give it once.`, 'usage');
  return value;
}

function nameArgs(name: string, command: AnyCommand, positionals: string[]): Parsed['args'] {
  const args: Parsed['args'] = {};
  const usage = `Usage: ${usageOf(name, command)}`;
  for (const spec of command.args) {
    const key = spec.replace(/\?$|\.\.\.$/, '');
    args[key] = spec.endsWith('...') ? positionals.splice(0) : positionals.shift();
    if (key === spec && args[key] === undefined) refuse(`Missing <${key}>. ${usage}`, 'usage');
  }
  if (positionals.length > 0) {
    refuse(`Unexpected "${positionals[0]}": put text with spaces in quotes. ${usage}`, 'usage');
  }
  return args;
}
