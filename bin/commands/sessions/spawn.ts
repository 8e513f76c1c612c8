import { startLead } from '../../../src/actions/sessions/lead.ts';
import { spawnReady, spawnWorker } from '../../../src/actions/sessions/spawn.ts';
import { BACKEND_HELP } from '../../../src/agents/registry.ts';
import type { EFFORTS, PermissionMode } from '../../../src/base/config-schema.ts';
import { refuse } from '../../../src/base/errors.ts';
import { defineCommand } from '../../cli/command.ts';
import { attemptsReport, startReport } from './present.ts';
import { requireTerminal, sitIn } from './sit-in.ts';

export default defineCommand({
  summary: 'Start a worker on an item, or start the lead',
  args: ['room', 'item?'],
  flags: {
    lead: { help: 'start or resume the lead' },
    ready: { help: 'start a worker on every ready item' },
    repo: { value: 'path', help: "the repo to work in (default: the room's)" },
    base: { value: 'branch', help: 'where its branch starts (default: the integration branch)' },
    tier: { value: 'name', help: "a tier from the config (default: the item's)" },
    model: { value: 'name', help: "a model, in place of the tier's" },
    effort: { value: 'level', help: "an effort level, in place of the tier's" },
    name: { value: 'text', help: 'the name that the agent shows for its session' },
    brief: { value: 'text', help: 'further instructions' },
    'permission-mode': { value: 'mode', help: 'in place of the configured mode' },
    backend: { value: 'name', help: BACKEND_HELP },
    target: { value: 'name', help: 'a name under "targets" in the config' },
    attach: { help: 'sit in the session once it is up' },
    force: { help: 'start it though it is not ready, or the room is at its worker cap' },
  },
  details:
    'The item needs acceptance lines and inputs. It gets a worktree beside the repo, on the branch ' +
    'rooms/<room>/<item>. The command returns once the agent is up. At the worker cap the item queues.',
  examples: [
    'rooms spawn export T02 --tier review',
    'rooms spawn . --ready',
    'rooms spawn export --lead',
  ],
  async run(context, { room, item }, flags) {
    if ([item, flags.lead, flags.ready].filter(Boolean).length !== 1) {
      refuse('Say what to start: an item id, --ready or --lead, and only one of them.', 'usage');
    }
    if (flags.ready && (flags.attach || flags.force)) {
      refuse('--attach and --force are for one item. Name it in place of --ready.', 'usage');
    }
    if (flags.lead && (flags.repo || flags.base)) {
      refuse("The lead works in the room's own repo. Leave out --repo and --base.", 'usage');
    }
    if (flags.attach) requireTerminal('`rooms spawn` without --attach');
    const { repo, base, tier, model, brief, backend, target, force } = flags;
    const effort = flags.effort as (typeof EFFORTS)[number];
    const permissionMode = flags['permission-mode'] as PermissionMode;
    const input = {
      room,
      tier,
      model,
      effort,
      brief,
      backend,
      target,
      permissionMode,
      title: flags.name,
    };
    if (flags.ready) {
      return attemptsReport(
        await spawnReady(context, { ...input, repo, base }),
        'No item is ready.',
      );
    }
    const started = await (item
      ? spawnWorker(context, { ...input, repo, base, item, force })
      : startLead(context, input));
    if (flags.attach && !started.queued) await sitIn(context, room, started.member);
    return startReport(started);
  },
});
