import { readFileSync } from 'node:fs';
import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import type * as z from 'zod/mini';
import { type ConfigFile, configSchema, type PermissionMode } from './config-schema.ts';
import { plainText } from './encoding.ts';
import { refuse } from './errors.ts';
import { ifExists } from './files.ts';
import { describeIssue } from './schema.ts';
import { didYouMean, lineNumberAt } from './text.ts';

export type Tier = { model?: string; effort?: string };

/** Dollars for a million tokens. */
export type Price = NonNullable<ConfigFile['prices']>[string];

export type Config = Pick<ConfigFile, 'transport'> & {
  tiers: Record<string, Tier>;
  worker: { permissionMode: PermissionMode; tier: string };
  lead: Tier & { permissionMode: PermissionMode; allowedTools: string[] };
  provisionalMinutes: number;
  commitDebounceMs: number;
  hallMonitor: { maxThreads: number };
  backends: NonNullable<ConfigFile['backends']>;
  /** By model, for a program that reports tokens and no cost. */
  prices: Record<string, Price>;
  targets: NonNullable<ConfigFile['targets']>;
  notify: NonNullable<ConfigFile['notify']>;
  page: NonNullable<ConfigFile['page']>;
  /** Unknown keys, each with a suggestion. */
  warnings: string[];
};

const BUILT_IN_TIERS: Record<string, Tier> = {
  light: { model: 'claude-haiku-5-5', effort: 'medium' },
  standard: { model: 'claude-sonnet-5-5', effort: 'medium' },
  review: { model: 'claude-opus-5-5', effort: 'high' },
};

/** The config is read at every poll, and validating it costs far more than reading it. */
let last: { path: string; content: Buffer; config: Config } | undefined;

/** Reads the config over its defaults. A wrong value is refused, naming the file and the key. */
export function readConfig(path: string): Config {
  const content = ifExists(() => readFileSync(path));
  if (!content) return checkedConfig(path, content);
  if (last?.path !== path || !last.content.equals(content)) {
    last = { path, content, config: checkedConfig(path, content) };
  }
  return last.config;
}

function checkedConfig(path: string, content: Buffer | undefined): Config {
  const file = (content && parseJsonFile(path, plainText(content))) ?? {};
  const issues = content ? (configSchema().safeParse(file).error?.issues ?? []) : [];
  const warnings = issues.flatMap((issue) => {
    if (issue.code !== 'unrecognized_keys') refuse(`${path}: ${describeIssue(issue)}.`);
    return issue.keys.map((key) => {
      const suggestion = didYouMean(key, keysAt(configSchema(), issue.path));
      return `${path}: unknown key "${[...issue.path, key].join('.')}" is ignored.${suggestion}`;
    });
  });
  const config = withDefaults(file as ConfigFile, warnings);
  if (!Object.hasOwn(config.tiers, config.worker.tier)) {
    refuse(`${path}: worker.tier must be one of ${Object.keys(config.tiers).join(', ')}.`);
  }
  return config;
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
  const errors: ParseError[] = [];
  const value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (!errors[0]) return value;
  const line = lineNumberAt(text, errors[0].offset);
  const cause = printParseErrorCode(errors[0].error).replace(/(?<=.)[A-Z]/g, ' $&');
  return refuse(`${path}, line ${line}: not valid JSON (${cause.toLowerCase()}). Fix that line.`);
}

function withDefaults(file: ConfigFile, warnings: string[]): Config {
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
    hallMonitor: { maxThreads: 4, ...file.hallMonitor },
    backends: file.backends ?? {},
    prices: file.prices ?? {},
    targets: file.targets ?? {},
    transport: file.transport,
    notify: file.notify ?? {},
    page: file.page ?? {},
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
