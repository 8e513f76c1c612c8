import { readFileSync } from 'node:fs';
import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import type * as z from 'zod/mini';
import { type ConfigFile, configSchema, type PermissionMode } from './config-schema.ts';
import { plainText } from './encoding.ts';
import { refuse } from './errors.ts';
import { ifExists } from './files.ts';
import { type Keymap, parseKeymap } from './keys.ts';
import { describeIssue } from './schema.ts';
import { didYouMean, lineNumberAt } from './text.ts';

export type Tier = { model?: string; effort?: string };

/** Dollars for a million tokens. */
export type Price = NonNullable<ConfigFile['prices']>[string];

export type Config = Pick<ConfigFile, 'transport' | 'worktreeRoot'> & {
  tiers: Record<string, Tier>;
  worker: { permissionMode: PermissionMode; tier: string };
  lead: Tier & { permissionMode: PermissionMode; allowedTools: string[] };
  provisionalMinutes: number;
  commitDebounceMs: number;
  /** The time between fetches of a base. With 0 there are none. */
  fetchMinutes: number;
  /** The caps on workers: in one room, and across the home. */
  hallMonitor: { maxThreads: number; maxAgents?: number };
  /** The percentage of each quota window from which new workers wait. */
  holdQueueAt: { five_hour: number; seven_day: number };
  backends: NonNullable<ConfigFile['backends']>;
  /** By model, for a program that reports tokens and no cost. */
  prices: Record<string, Price>;
  targets: NonNullable<ConfigFile['targets']>;
  notify: NonNullable<ConfigFile['notify']>;
  page: NonNullable<ConfigFile['page']>;
  keys: Keymap;
  /** The owner's own commands in the dashboard, by name. */
  commands: NonNullable<ConfigFile['commands']>;
  /** Unknown keys and wrong values, which are left out. */
  warnings: string[];
};

/** Aliases, so that the agent picks the model that its provider or gateway has under that name. */
const BUILT_IN_TIERS: Record<string, Tier> = {
  light: { model: 'haiku', effort: 'medium' },
  standard: { model: 'sonnet', effort: 'medium' },
  review: { model: 'opus', effort: 'high' },
};

/** A default could give an agent more than the owner meant, so using a wrong one is refused. */
const NEVER_GUESSED = [
  ['worker', 'permissionMode'],
  ['worker', 'tier'],
  ['lead', 'permissionMode'],
  ['lead', 'allowedTools'],
] as const;

/** The config is read at every poll, and validating it costs far more than reading it. */
let last: { path: string; content: Buffer; config: Config } | undefined;

/** Reads the config over its defaults. A wrong value harms only what needs it. */
export function readConfig(path: string): Config {
  const content = ifExists(() => readFileSync(path));
  if (!content) return checkedConfig(path, content);
  if (last?.path !== path || !last.content.equals(content)) {
    last = { path, content, config: checkedConfig(path, content) };
  }
  return last.config;
}

function checkedConfig(path: string, content: Buffer | undefined): Config {
  if (!content) return withDefaults(path, {}, []);
  const { value: parsed, fault } = parseLeniently(path, plainText(content));
  const value = parsed ?? {};
  const warnings = fault ? [fault] : [];
  const wrong = new Map<string, string>();
  for (const issue of configSchema().safeParse(value).error?.issues ?? []) {
    if (issue.code === 'unrecognized_keys') {
      warnings.push(...issue.keys.map((key) => unknownKey(path, issue.path, key)));
      continue;
    }
    // Half of a target or a transport could reach the wrong place, so each is left out whole.
    const keys = issue.path.slice(0, issue.path[0] === 'transport' ? 1 : 2).map(String);
    const complaint = `${path}: ${describeIssue(issue)}.`;
    wrong.set(keys.join('.'), complaint);
    warnings.push(`${complaint} ${keys.join('.') || 'The file'} is ignored until that is fixed.`);
    leaveOut(value, keys);
  }
  const config = withDefaults(path, wrong.has('') ? {} : (value as ConfigFile), warnings);
  if (!Object.hasOwn(config.tiers, config.worker.tier)) {
    const complaint = `${path}: worker.tier must be one of ${Object.keys(config.tiers).join(', ')}.`;
    warnings.push(complaint);
    wrong.set('worker.tier', complaint);
  }
  for (const [group, key] of NEVER_GUESSED) {
    const complaint = fault ?? wrong.get('') ?? wrong.get(group) ?? wrong.get(`${group}.${key}`);
    if (complaint) Object.defineProperty(config[group], key, { get: () => refuse(complaint) });
  }
  return config;
}

function unknownKey(path: string, parents: PropertyKey[], key: string): string {
  const suggestion = didYouMean(key, keysAt(configSchema(), parents));
  return `${path}: unknown key "${[...parents, key].join('.')}" is ignored.${suggestion}`;
}

function leaveOut(value: unknown, [key, ...deeper]: string[]): void {
  if (key === undefined) return;
  if (deeper.length > 0) leaveOut(Object(value)[key], deeper);
  else delete Object(value)[key];
}

export function tierNamed(config: Config, name: string): Tier {
  const names = Object.keys(config.tiers);
  const tier = names.includes(name) ? config.tiers[name] : undefined;
  return (
    tier ??
    refuse(`No tier "${name}": the config has ${names.join(', ')}.${didYouMean(name, names)}`)
  );
}

/** Parses JSON as people write it: comments and trailing commas are fine. */
export function parseJsonFile(path: string, text: string): unknown {
  const { value, fault } = parseLeniently(path, text);
  return fault ? refuse(fault) : value;
}

/** With a fault, the value is whatever could be made out. */
function parseLeniently(path: string, text: string): { value?: unknown; fault?: string } {
  const errors: ParseError[] = [];
  const value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (!errors[0]) return { value };
  const line = lineNumberAt(text, errors[0].offset);
  const cause = printParseErrorCode(errors[0].error).replace(/(?<=.)[A-Z]/g, ' $&');
  return {
    value,
    fault: `${path}, line ${line}: not valid JSON (${cause.toLowerCase()}). Fix that line.`,
  };
}

function withDefaults(path: string, file: ConfigFile, warnings: string[]): Config {
  const { keymap, faults } = parseKeymap(file.keys);
  warnings.push(...faults.map((fault) => `${path}: ${fault}`));
  const tiers = { ...BUILT_IN_TIERS };
  for (const [name, tier] of Object.entries(file.tiers ?? {})) {
    tiers[name] = { ...tiers[name], ...tier };
  }
  return {
    tiers,
    worker: { permissionMode: 'auto', tier: 'standard', ...file.worker },
    lead: {
      permissionMode: 'auto',
      allowedTools: ['Bash(rooms *)', 'Read', 'Edit', 'Write'],
      ...file.lead,
    },
    provisionalMinutes: file.provisionalMinutes ?? 60,
    commitDebounceMs: file.commitDebounceMs ?? 60_000,
    fetchMinutes: file.fetchMinutes ?? 5,
    hallMonitor: { maxThreads: 4, ...file.hallMonitor },
    holdQueueAt: { five_hour: 90, seven_day: 95, ...file.holdQueueAt },
    backends: file.backends ?? {},
    prices: file.prices ?? {},
    targets: file.targets ?? {},
    transport: file.transport,
    worktreeRoot: file.worktreeRoot,
    notify: file.notify ?? {},
    page: file.page ?? {},
    keys: keymap,
    commands: file.commands ?? {},
    warnings,
  };
}

/** The keys that a schema accepts at a path. */
export function keysAt(schema: z.core.$ZodType, path: readonly PropertyKey[]): string[] {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  const [step, ...rest] = path;
  if ('innerType' in def) return keysAt(def.innerType, path);
  if (def.type === 'record') return keysAt(def.valueType, rest);
  if (def.type !== 'object') return [];
  if (step === undefined) return Object.keys(def.shape);
  const inner = def.shape[String(step)];
  return inner ? keysAt(inner, rest) : [];
}
