// Turns a command's words into its arguments and flags, with meow.
import meow, { type AnyFlags } from 'meow';
import { refuse } from '../../src/base/errors.ts';
import { InvalidInput } from '../../src/base/schema.ts';
import { didYouMean } from '../../src/base/text.ts';
import type { AnyCommand, Flag } from './command.ts';
import { usageOf } from './usage.ts';

export type Parsed = {
  args: Record<string, string | string[] | undefined>;
  flags: Record<string, string | string[] | boolean | undefined>;
};

type Flags = Record<string, Flag>;

export const COMMON_FLAGS: Flags = {
  json: { help: 'print JSON' },
  help: { help: 'show this help', short: 'h' },
};

const FLAG = /^(--[a-z][\w-]*|-[a-z]$)(?:=(.*))?$/is;

/** Goes before every argument and value, so that meow takes none for a flag and unquotes none. */
const TEXT_MARK = ':';

// meow sets the process's title, which would erase the command line that `ps` shows.
const { title } = process;
Object.defineProperty(process, 'title', { get: () => title, set() {} });

export function parseWords(name: string, command: AnyCommand, words: string[]): Parsed {
  const known = { ...command.flags, ...COMMON_FLAGS };
  // The sweeper and the dashboard parse remote commands, so meow must never print or exit.
  const parsed = meow({
    argv: markText(name, known, words),
    flags: meowFlags(known),
    allowUnknownFlags: true,
    autoHelp: false,
    autoVersion: false,
    importMeta: { url: import.meta.url } as ImportMeta,
    pkg: {},
  });
  const flags: Parsed['flags'] = {};
  for (const [key, flag] of Object.entries(known)) {
    flags[key] = flagValue(key, flag, parsed.flags[camelCase(key)] as boolean | string[]);
  }
  return { args: flags.help ? {} : nameArgs(name, command, parsed.input.map(unmark)), flags };
}

/** Makes an error about an action's input `waitFor` name the flag `--wait-for` instead. */
export function withFlagNames(error: unknown, { flags = {} }: AnyCommand): unknown {
  if (!(error instanceof InvalidInput)) return error;
  const issues = error.issues.map((issue) => {
    const key = Object.keys(flags).find((key) => camelCase(key) === issue.path[0]);
    return key ? { ...issue, path: [`--${key}`] } : issue;
  });
  return new InvalidInput(issues);
}

/** Every value is collected in a list, so that a flag given twice gets our error, not meow's. */
function meowFlags(known: Flags): AnyFlags {
  const flags: AnyFlags = {};
  for (const [key, { value, short }] of Object.entries(known)) {
    flags[camelCase(key)] = value
      ? { type: 'string', shortFlag: short, isMultiple: true }
      : { type: 'boolean', shortFlag: short };
  }
  return flags;
}

/**
 * Text may start with a dash: `-o --json` and "- tests pass" are ordinary here. A word is text when
 * it follows a flag that takes a value, follows `--`, or does not have the shape of a flag.
 */
function markText(name: string, known: Flags, words: string[]): string[] {
  const marked: string[] = [];
  const pending = [...words];
  for (let word = pending.shift(); word !== undefined; word = pending.shift()) {
    if (word === '--') return [...marked, ...pending.map(mark)];
    const [, typed, attached] = FLAG.exec(word) ?? [];
    if (!typed) {
      marked.push(mark(word));
      continue;
    }
    const [key, { value }] = findFlag(name, known, typed);
    // meow would read `--no-repo` as the opposite of `--repo`, but leaves `--noRepo` alone.
    marked.push(typed.startsWith('--') ? `--${camelCase(key)}` : typed);
    if (value) {
      const text = attached ?? pending.shift();
      if (text === undefined) refuse(`--${key} needs a value: --${key} <${value}>.`, 'usage');
      marked.push(mark(text));
    } else if (attached !== undefined) refuse(`--${key} takes no value. Give it alone.`, 'usage');
  }
  return marked;
}

function mark(text: string): string {
  return TEXT_MARK + text;
}

function unmark(word: string): string {
  return word.slice(TEXT_MARK.length);
}

function camelCase(key: string): string {
  return key.replace(/-(.)/g, (_dash, letter) => letter.toUpperCase());
}

function findFlag(name: string, known: Flags, typed: string): [string, Flag] {
  const found = Object.entries(known).find(
    ([key, { short }]) => typed === `--${key}` || typed === `-${short}`,
  );
  if (found) return found;
  const spellings = Object.keys(known).map((key) => `--${key}`);
  const hint = didYouMean(typed, spellings) || ` See \`rooms help ${name}\`.`;
  return refuse(`${name} has no flag ${typed}.${hint}`, 'usage');
}

function flagValue(key: string, { repeats }: Flag, given: boolean | string[]) {
  if (typeof given === 'boolean') return given;
  const values = given.map(unmark);
  if (repeats) return values;
  if (values.length > 1) refuse(`--${key} is given twice. Give it once.`, 'usage');
  return values[0];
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
