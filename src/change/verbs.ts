// The one registry of verbs. The command line, MCP, the host of remote members and the agents'
// permission rules all read it.
import { refuse } from '../base/errors.ts';
import { type Actor, type ActorKind, kindIn, STEERING } from './actor.ts';

type Verb = {
  /** Who may use it. With `remote`, the host runs it for a member on another machine. */
  who: readonly ActorKind[];
  /** It is also an MCP tool. Every verb in the lead's and the worker's skill is, for use in a sandbox. */
  mcp?: true;
  /** The agents that get a permission prompt for it. Others who may use it are not asked. */
  prompts?: 'everyone' | 'members';
};

const OWNER = ['owner'] as const;
const IN_CONVERSATION = ['owner', 'outside', 'lead', 'member'] as const;
/** These read the host's own files or screens, or start a program that the caller chose. */
const ON_HOST = [...STEERING, 'member'] as const;
const ANYONE = [...ON_HOST, 'remote'] as const;

/** A name with a space is the part of a command that has a stricter rule. */
const TABLE = {
  // Rooms
  dashboard: { who: ON_HOST, prompts: 'everyone' },
  'dashboard review': { who: OWNER },
  demo: { who: ON_HOST, prompts: 'everyone' },
  do: { who: STEERING, prompts: 'everyone' },
  new: { who: STEERING, mcp: true, prompts: 'everyone' },
  list: { who: ON_HOST, mcp: true, prompts: 'everyone' },
  status: { who: ANYONE, mcp: true },
  show: { who: ANYONE, mcp: true },
  path: { who: ON_HOST },
  'path <land card>': { who: OWNER },
  messages: { who: ANYONE, mcp: true },
  'messages --read': { who: OWNER },
  edit: { who: ANYONE, mcp: true },
  set: { who: ANYONE, mcp: true },
  tell: { who: ANYONE, mcp: true },
  digest: { who: ON_HOST },
  pause: { who: STEERING },
  resume: { who: STEERING },
  close: { who: STEERING, mcp: true },
  reopen: { who: STEERING, prompts: 'everyone' },
  delete: { who: OWNER },

  // Cards
  inbox: { who: ON_HOST },
  ask: { who: ANYONE, mcp: true },
  answer: { who: ANYONE, mcp: true },
  'answer --question': { who: OWNER },
  'answer --reply': { who: STEERING },
  'answer --stop': { who: OWNER },
  withdraw: { who: ANYONE },
  allowed: { who: ON_HOST },
  'allowed --remove': { who: OWNER },
  prd: { who: STEERING, mcp: true },
  rf: { who: STEERING, mcp: true },
  brief: { who: ANYONE, mcp: true },

  // Items
  add: { who: ANYONE, mcp: true },
  log: { who: ANYONE, mcp: true },
  need: { who: ANYONE, mcp: true },
  done: { who: ANYONE, mcp: true },
  drop: { who: STEERING, mcp: true },

  // Sessions
  spawn: { who: STEERING, mcp: true },
  wake: { who: STEERING, prompts: 'everyone' },
  chat: { who: OWNER },
  ls: { who: ANYONE },
  attach: { who: OWNER },
  peek: { who: ON_HOST, mcp: true, prompts: 'members' },
  tail: { who: ON_HOST, prompts: 'everyone' },
  state: { who: ON_HOST },
  send: { who: STEERING },
  interrupt: { who: STEERING },
  stop: { who: STEERING },
  restart: { who: STEERING, mcp: true },
  open: { who: STEERING },
  up: { who: STEERING, mcp: true },
  down: { who: STEERING, prompts: 'everyone' },
  lead: { who: IN_CONVERSATION, prompts: 'everyone' },
  whoami: { who: ANYONE },
  statusline: { who: ON_HOST, prompts: 'everyone' },

  // Merging
  diff: { who: ANYONE, mcp: true },
  // A reviewer is given its own rule for this when it is launched.
  review: { who: ANYONE, mcp: true, prompts: 'members' },
  merge: { who: STEERING, mcp: true },
  revert: { who: STEERING },
  sync: { who: STEERING, mcp: true },
  land: { who: STEERING, mcp: true },
  pr: { who: ON_HOST },
  'pr --edit': { who: OWNER },
  prune: { who: STEERING },
  exclusive: { who: ON_HOST, prompts: 'everyone' },

  // Other agents
  connect: { who: OWNER },
  join: { who: IN_CONVERSATION, mcp: true, prompts: 'everyone' },
  leave: { who: [...IN_CONVERSATION, 'remote'], mcp: true, prompts: 'everyone' },
  mcp: { who: ON_HOST, prompts: 'everyone' },
  hook: { who: ANYONE, prompts: 'everyone' },

  // Phone
  serve: { who: ON_HOST, prompts: 'everyone' },
  'serve --pair': { who: OWNER },
  'serve --unpair': { who: OWNER },
  'serve --stop': { who: OWNER },
  service: { who: OWNER },

  // Other machines
  targets: { who: ON_HOST, prompts: 'everyone' },
  invite: { who: OWNER },

  // Set-up
  init: { who: ON_HOST, prompts: 'everyone' },
  install: { who: ON_HOST, prompts: 'everyone' },
  // An agent's only raises a card, so a prompt as well would ask the owner twice.
  setup: { who: ON_HOST, mcp: true },
  check: { who: ON_HOST, prompts: 'everyone' },
  doctor: { who: ON_HOST, prompts: 'everyone' },
  completion: { who: ON_HOST, prompts: 'everyone' },
  sweep: { who: ON_HOST, prompts: 'everyone' },
  help: { who: ON_HOST },
  version: { who: ON_HOST },
} as const satisfies Record<string, Verb>;

export type VerbName = keyof typeof TABLE;

export type ToolName = {
  [Name in VerbName]: (typeof TABLE)[Name] extends { mcp: true } ? Name : never;
}[VerbName];

export const VERBS: Record<VerbName, Verb> = TABLE;

/** The name may come from outside, so an unknown one is allowed to nobody. */
export function mayUse(kind: ActorKind, name: string): boolean {
  return Object.hasOwn(VERBS, name) && VERBS[name as VerbName].who.includes(kind);
}

/** The commands that a lead, or any other member, runs without a permission prompt. */
export function unpromptedVerbs(kind: 'lead' | 'member'): string[] {
  return Object.entries(VERBS)
    .filter(([name]) => mayUse(kind, name) && !name.includes(' '))
    .filter(([, { prompts }]) => !prompts || (prompts === 'members' && kind === 'lead'))
    .map(([name]) => name);
}

export function requireRemoteVerb(name: string): void {
  if (mayUse('remote', name)) return;
  const fix = 'Ask the lead with `rooms tell`, or unset ROOMS_REMOTE to use a home here';
  refuse(`\`rooms ${name}\` runs only on the room's host. ${fix}.`, 'forbidden');
}

export function requireAllowed(actor: Actor, verb: VerbName, room: string | undefined): void {
  if (actor.kind === 'remote' && room !== undefined && room !== actor.room) {
    refuse(`This token is for ${actor.room} only. Ask for an invitation to ${room}.`, 'forbidden');
  }
  if (mayUse(kindIn(actor, room), verb)) return;
  if (actor.kind === 'remote') requireRemoteVerb(verb);
  if (mayUse('lead', verb)) {
    refuse(`\`rooms ${verb}\` is for the lead or the owner. Ask with \`rooms tell\`.`, 'forbidden');
  }
  refuse(`\`rooms ${verb}\` is for the owner, from their own terminal. Ask them.`, 'forbidden');
}
