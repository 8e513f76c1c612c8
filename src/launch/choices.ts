// What a start may be asked for, and how that combines with the team file and the config.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Start } from '../agents/common/adapter.ts';
import { adapterNamed } from '../agents/registry.ts';
import { tierNamed } from '../base/config.ts';
import { PERMISSION_MODES } from '../base/config-schema.ts';
import { refuse } from '../base/errors.ts';
import { expandHome } from '../base/paths.ts';
import { isAgent } from '../change/actor.ts';
import type { Context } from '../change/context.ts';
import { unpromptedVerbs } from '../change/verbs.ts';
import { loadRoom } from '../room/load.ts';
import { instructionsFor } from '../sessions/instructions.ts';
import { type Choices, labelOf, type Member } from '../sessions/member.ts';
import { mainCheckout } from '../workspace/ownership.ts';
import { type LaunchSpec, seatSpec, workerSpec } from './member-spec.ts';

/** The choices that were made, checked as far as they can be before anything is set up. */
export function checkedChoices({ home }: Context, choices: Choices): Choices {
  if (choices.tier) tierNamed(home.config(), choices.tier);
  if (choices.backend) adapterNamed(home.config(), choices.backend);
  return Object.fromEntries(Object.entries(choices).filter(([, value]) => value !== undefined));
}

export async function launchSpecFor(
  context: Context,
  member: Member,
  force?: boolean,
): Promise<LaunchSpec> {
  const { room, name, role, choices } = member;
  const { repo, base, backend, target, cwd } = choices;
  if (role === 'worker')
    return workerSpec(context, {
      room,
      item: labelOf(member),
      repo,
      base,
      backend,
      target,
      force,
    });
  if (role === 'seat')
    return cwd ? plainSpec(cwd) : seatSpec(context, { room, name, backend, target });
  const { model, effort, permissionMode, allowedTools } = context.home.config().lead;
  const permissions = { allow: allowedTools, ask: [], deny: [] };
  const folder =
    member.cwd && existsSync(member.cwd) ? member.cwd : await usualFolder(context, room);
  return { ...plainSpec(folder), model, effort, permissionMode, permissions };
}

/** The room's repo, or its own folder when it has none. */
export async function usualFolder({ home }: Context, room: string): Promise<string> {
  const repos = (await loadRoom(home, room)).brief.repos.map((repo) => expandHome(repo, home.user));
  const repo = repos.find((path) => existsSync(path));
  return repo ? mainCheckout(repo) : join(home.root, room);
}

function plainSpec(cwd: string): LaunchSpec {
  const permissions = { allow: [], ask: [], deny: [] };
  const undo = async () => {};
  return {
    cwd,
    scratch: '',
    prompt: '',
    env: {},
    permissions,
    wrapper: [],
    args: [],
    plugin: true,
    undo,
  };
}

function looseness(mode: string): number {
  return PERMISSION_MODES.findIndex((known) => known === (mode === 'manual' ? 'default' : mode));
}

export function configuredMode({ home }: Context, spec: LaunchSpec): string {
  return spec.permissionMode ?? home.config().worker.permissionMode;
}

export function requireModeAllowed(
  context: Context,
  asked: string | undefined,
  configured: string,
): void {
  if (!asked || !isAgent(context.actor) || looseness(asked) <= looseness(configured)) return;
  const problem = `An agent cannot start a session in ${asked}, which is looser than ${configured}.`;
  refuse(`${problem} Leave --permission-mode out, or ask the owner.`, 'forbidden');
}

/** A flag comes first, then a tier named by a flag, then the launch spec, then its tier. */
export function startFor(context: Context, member: Member, spec: LaunchSpec): Start {
  const { home } = context;
  const { room, name, role, choices } = member;
  const config = home.config();
  const usualTier = spec.tier ?? (role === 'lead' ? undefined : config.worker.tier);
  const layers = [
    choices,
    choices.tier ? tierNamed(config, choices.tier) : {},
    spec,
    usualTier && !choices.tier ? tierNamed(config, usualTier) : {},
  ];
  const { cwd, branch, scratch, prompt, permissions, wrapper, args, plugin, isChat, gate } = spec;
  const portBase = spec.env.ROOMS_PORT_BASE;
  const roomFolder = join(home.root, room);
  const inRecord = role === 'lead' ? roomFolder : join(roomFolder, 'notes');
  return {
    verbs: unpromptedVerbs(role === 'lead' ? 'lead' : 'member'),
    title: choices.title ?? `${room}/${name}`,
    cwd,
    folders: [spec.env.ROOMS_REMOTE ? '' : inRecord, scratch].filter(Boolean),
    model: layers.find((layer) => layer.model)?.model,
    effort: layers.find((layer) => layer.effort)?.effort,
    permissionMode: choices.permissionMode ?? configuredMode(context, spec),
    instructions: instructionsFor(member, {
      roomFolder,
      branch,
      scratch,
      prompt,
      isChat,
      gate,
      portBase,
    }),
    env: { ...spec.localEnv, ...spec.env, ROOMS_SCRATCH: scratch || undefined },
    permissions,
    wrapper,
    args,
    plugin,
  };
}
