// What the host does with each request. Who is asking comes from the token, and from nothing else.

import { type Context, contextFor } from '../../change/context.ts';
import { messagesAfter } from '../../messages/log.ts';
import type { Home } from '../../record/home.ts';
import { withoutIdentity } from '../../sessions/environment.ts';
import { logKey } from '../invitations.ts';
import type { Results } from '../protocol/requests.ts';
import { answerRemoteHook, type HookAnswerer } from './answer-hook.ts';
import { notePresence } from './presence.ts';
import type { Answerer } from './rpc-server.ts';

/** How the host runs a member's commands, MCP tools and hooks. Higher layers supply them. */
export type FrontEnds = {
  runCommand(context: Context, argv: string[]): Promise<Results['command']>;
  runTool(context: Context, verb: string, input: Record<string, unknown>): Promise<unknown>;
  answerHook: HookAnswerer;
};

/** A loader, so that a home with no broker never loads them. */
export type LoadFrontEnds = () => Promise<FrontEnds>;

export function answersFrom(home: Home, { runCommand, runTool, answerHook }: FrontEnds): Answerer {
  const env = withoutIdentity(home.env);
  return async (request, caller) => {
    const { room, member, role, id } = caller.invitation;
    const ROOMS_AS = 'author' in request ? request.author : undefined;
    const context = contextFor(
      { ...home, env: { ...env, ROOMS_AS } },
      { kind: 'remote', room, member, role },
      {
        cwd: '/',
        requestId: 'id' in request ? `${id}.${request.id}` : undefined,
      },
    );
    switch (request.kind) {
      case 'hello':
        if (request.hasAgent) await notePresence(home, caller.invitation);
        return { room, member, logKey: logKey(home, room) } satisfies Results['hello'];
      case 'log':
        return messagesAfter(home, room, request.after) satisfies Results['log'];
      case 'command':
        return runCommand({ ...context, stdin: request.stdin }, request.argv);
      case 'tool':
        return runTool(context, request.verb, request.input);
      case 'hook':
        return answerRemoteHook(context, answerHook, request, caller);
    }
  };
}
