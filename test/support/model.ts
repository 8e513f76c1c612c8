// A scripted stand-in for the Anthropic Messages API, on loopback. It records what it is sent.
//
//   const worker = model.agent('export/t01');
//   worker.script(bash('git commit -am Fix'), bash('rooms done export T01 …'), say('Finished.'));
//   model.agent('export/lead').when(/T01 is done/, bash('rooms merge export T01'));
//   await worker.hears('some text');
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { ExecutionContext } from 'ava';
import { type ModelRequest, type Reply, readRequest, say, writeReply } from './model-wire.ts';
import { until } from './until.ts';

export { bash, fail, type ModelRequest, type Reply, say, tool } from './model-wire.ts';

/** One model call's answer. A function may wait, which keeps the agent busy meanwhile. */
export type Step = Reply | ((request: ModelRequest) => Reply | Promise<Reply>);
type Pattern = string | RegExp;

const matches = (text: string, pattern: Pattern) =>
  typeof pattern === 'string' ? text.includes(pattern) : pattern.test(text);

/** A step that keeps the agent in its turn until `release` is called. */
export function hold(reply: Reply = say('Done.')) {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  let isReached = false;
  const step: Step = async () => {
    isReached = true;
    await released;
    return reply;
  };
  return { step, release, reached: () => until('the model call that is held', () => isReached) };
}

export class ScriptedAgent {
  readonly requests: ModelRequest[] = [];
  private readonly steps: Step[] = [];
  private readonly rules: { pattern: Pattern; steps: Step[] }[] = [];
  /** The answer once the script has run out. */
  otherwise: Step = say('OK.');

  constructor(readonly name: string) {}

  /** Answers for its next model calls, in order. */
  script(...steps: Step[]) {
    this.steps.push(...steps);
    return this;
  }

  /** Adds steps to the script, once, when a call brings news that matches. */
  when(pattern: Pattern, ...steps: Step[]) {
    this.rules.push({ pattern, steps });
    return this;
  }

  /** Everything that it has been told, each part once. */
  get heard() {
    return this.requests.map((request) => request.news).join('\n');
  }

  /** Waits for the call that first brings matching news. */
  hears(pattern: Pattern) {
    return until(
      () => `${this.name} to hear ${pattern}. It last heard:\n${this.heard.slice(-3000)}`,
      () => this.requests.find((request) => matches(request.news, pattern)),
    );
  }

  answer(request: ModelRequest) {
    this.requests.push(request);
    for (const rule of this.rules.filter(({ pattern }) => matches(request.news, pattern))) {
      this.rules.splice(this.rules.indexOf(rule), 1);
      // News that comes in mid-turn is acted on in that turn, since nothing would start another.
      const last = this.steps.at(-1);
      if (typeof last === 'object' && 'text' in last) this.steps.pop();
      this.steps.push(...rule.steps);
    }
    const step = this.steps.shift() ?? this.otherwise;
    return typeof step === 'function' ? step(request) : step;
  }
}

export class Model {
  url = '';
  private readonly agents = new Map<string, ScriptedAgent>();

  static async start(t: ExecutionContext) {
    const model = new Model();
    const server = createServer((request, response) => {
      if (!/^\/v1\/messages(\?|$)/.test(request.url ?? '')) response.writeHead(404).end();
      else
        json(request).then(
          (body) => model.serve(body, response),
          () => response.destroy(),
        );
    });
    await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
    t.teardown(() => server.close().closeAllConnections());
    model.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    return model;
  }

  /** `<room>/<member>` for a session that rooms started, and `outside` for any other. */
  agent(name: string) {
    const agent = this.agents.get(name) ?? new ScriptedAgent(name);
    this.agents.set(name, agent);
    return agent;
  }

  get requests() {
    return [...this.agents.values()].flatMap((agent) => agent.requests);
  }

  private async serve(body: unknown, response: ServerResponse) {
    const request = readRequest(body);
    // The only call without tools asks for a session title.
    if (request.tools.length === 0) return writeReply(response, request, say('{"title":"Test"}'));
    const name = /rooms member (\S+\/[\w-]+)/.exec(request.system)?.[1] ?? 'outside';
    writeReply(response, request, await this.agent(name).answer(request));
  }
}
