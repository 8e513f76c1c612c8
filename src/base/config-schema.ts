import * as z from 'zod/mini';

export const PERMISSION_MODES = [
  'plan',
  'dontAsk',
  'manual',
  'default',
  'acceptEdits',
  'auto',
  'bypassPermissions',
] as const;

export type PermissionMode = (typeof PERMISSION_MODES)[number];

export const EFFORTS = ['low', 'medium', 'high', 'xhigh', 'max'] as const;

/** Built when it is needed: most commands meet no config file, and should not pay for one. */
export function configSchema() {
  const word = z.string().check(z.minLength(1));
  const maybeWord = z.optional(word);
  const atLeast = (minimum: number) => z.optional(z.number().check(z.gte(minimum)));
  const percent = z.optional(z.number().check(z.gte(1), z.lte(100)));
  const count = z.optional(z.int().check(z.gte(1)));
  const dollars = z.number().check(z.gte(0));
  const permissionMode = z.optional(z.enum(PERMISSION_MODES));
  const effort = z.optional(z.enum(EFFORTS));
  const address = z.optional(z.url({ error: 'must be a full address, such as https://host/path' }));

  /** A group of keys. Unknown ones are reported as warnings, not errors. */
  const group = <Shape extends z.core.$ZodLooseShape>(shape: Shape) =>
    z.optional(z.strictObject(shape));
  const named = <Shape extends z.core.$ZodLooseShape>(shape: Shape) =>
    z.optional(z.record(z.string(), z.strictObject(shape)));

  const target = z
    .strictObject({
      ssh: maybeWord,
      ssh_options: z.optional(z.array(word)),
      compose_file: maybeWord,
      service: maybeWord,
      project: maybeWord,
      workspaces_root: maybeWord,
      env: z.optional(z.record(z.string(), z.string())),
      broker_url: maybeWord,
      mounted_home: z.optional(z.boolean()),
    })
    .check(
      z.refine(
        ({ ssh, compose_file, service }) => (ssh ? !compose_file : compose_file && service),
        'must have either "ssh", or "compose_file" and "service"',
      ),
    );

  return z.strictObject({
    tiers: named({ model: maybeWord, effort }),
    worker: group({ permissionMode, tier: maybeWord }),
    lead: group({
      permissionMode,
      allowedTools: z.optional(z.array(word)),
      model: maybeWord,
      effort,
    }),
    provisionalMinutes: atLeast(30),
    commitDebounceMs: atLeast(0),
    fetchMinutes: atLeast(0),
    worktreeRoot: z.optional(
      z.string().check(z.regex(/^(\/|~($|\/))/, 'must be a full path, such as ~/worktrees')),
    ),
    hallMonitor: group({ maxThreads: count, maxAgents: count }),
    holdQueueAt: group({ five_hour: percent, seven_day: percent }),
    backends: named({ command: z.array(z.string()).check(z.minLength(1)) }),
    prices: named({ input: dollars, cached: z.optional(dollars), output: dollars }),
    targets: z.optional(z.record(z.string(), target)),
    transport: group({
      kind: z.enum(['nats', 'ably']),
      url: maybeWord,
      user: maybeWord,
      password: maybeWord,
      token: maybeWord,
      credentials_file: maybeWord,
      key: maybeWord,
      tls: group({ ca_file: maybeWord, cert_file: maybeWord, key_file: maybeWord }),
    }),
    notify: group({
      ntfy: maybeWord,
      command: z.optional(z.union([word, z.array(word)], 'must be text or a list of arguments')),
    }),
    page: group({ url: address }),
    commands: named({ key: maybeWord, run: word, wait: z.optional(z.boolean()) }),
    keys: z.optional(
      z.record(
        z.string(),
        z.union([word, z.array(word).check(z.minLength(1))], 'must be a key or a list of keys'),
      ),
    ),
  });
}

export type ConfigFile = z.infer<ReturnType<typeof configSchema>>;
