// How a program's hooks meet rooms. The program translates each hook's JSON into a call of a
// handler, and the result back into the reply that it expects. src/hooks supplies the handlers.
import type { Home } from '../../record/home.ts';
import type { FailureKind, Prompt } from '../../room/activity.ts';
import type { WindowName } from '../../room/quota.ts';

/** What to put before the model, if anything. */
export type Told = { text?: string };

/** A conversation's running totals. */
export type Usage = {
  conversation: string;
  costUsd?: number;
  contextPercent?: number;
  /** The account's, not the conversation's. `resetsAt` is in epoch milliseconds. */
  quota?: Partial<Record<WindowName, { usedPercent: number; resetsAt: number }>>;
};

export type PromptCard = Omit<Prompt, 'room' | 'id' | 'member' | 'opened'> & {
  /** The card's `rules` cover the whole call, so nobody is asked once they are allowed. */
  rulesSuffice?: boolean;
};
/** `answers` has one for each of the card's `questions`, in words. */
export type PromptAnswer = { key?: string; text?: string; answers?: string[] };

/** Each acts for the conversation whose hook is running. */
export type Handlers = {
  home: Home;
  /** `source` is `startup`, `resume`, `clear` or `compact`. Gives the bell's path, to watch. */
  started(at: { source: string; cwd?: string; transcript?: string }): Promise<Told & Bell>;
  prompted(prompt: string): Promise<Told>;
  /** Also hands over new messages. A wake-up that finds none `isNeedless`. */
  promptedWithMessages(prompt: string): Promise<Told & { isNeedless?: boolean }>;
  toolsFinished(step: ToolStep): Promise<Told>;
  /** Any text is a reason for the turn to go on. */
  turnEnded(end: TurnEnd): Promise<Told>;
  /** `code` is the program's own name for the error. */
  turnFailed(failure: { kind: FailureKind; code?: string }): Promise<unknown>;
  /** It was started in `auto` mode, and runs in manual mode. */
  autoModeOff(): Promise<unknown>;
  /** The program's own safety check refused a tool call, and asked nobody. */
  callBlocked(call: { title: string; reason?: string }): Promise<unknown>;
  turnInterrupted(): Promise<unknown>;
  /** `onPurpose` is left out by a program that does not say why. */
  ended(onPurpose?: boolean): Promise<unknown>;
  /** Waits until the member is idle, and gives its new messages. */
  bellRang(): Promise<string | undefined>;
  /** Whether this member runs that rooms command without a permission prompt. */
  isUnprompted(verb: string): boolean;
  /** Opens a card, and waits for the answer for as long as the agent does. */
  askOwner(
    card: PromptCard & { call: string; inSubagent: boolean },
  ): Promise<PromptAnswer | undefined>;
  usageReported(usage: Omit<Usage, 'conversation'>): Promise<unknown>;
  /** Notes the usage, and gives the room in one line. */
  statusLine(usage: Usage | undefined): Promise<string>;
  /** Whether a prompt with this text could be taken for the owner's answer to a card. */
  looksLikeAnswer(text: string): boolean;
};

type Bell = { bell: string };

export type ToolStep = {
  /** Identifies the tool calls, as in `askOwner`, so that their cards close. */
  calls: string[];
  inSubagent?: boolean;
  /** Text given here may never reach the model, so messages wait for the turn's end. */
  takesNoText?: boolean;
};

export type TurnEnd = {
  lastReply?: string;
  hasBackgroundWork?: boolean;
  /** The longest text that the program takes here. A longer message waits for the next turn. */
  mostText?: number;
};

/** No conversation can be a member without these. */
type RequiredEvent = 'start' | 'tools' | 'stop' | 'end';

export type HookEvent =
  | RequiredEvent
  | 'prompt'
  | 'permission'
  | 'failure'
  | 'manual-mode'
  | 'denied'
  | 'interrupt'
  | 'bell'
  | 'self-prompt'
  | 'status-line';

/** Gives what the hook prints: text as it is, and an object as JSON. */
type Translator<Input> = (input: Input, rooms: Handlers) => Promise<string | object | undefined>;

/** `Input` is the JSON that the program sends to its hooks. */
export type Hooks<Input> = {
  /** The input's field that holds the conversation's id. */
  conversationField: string;
  /** True when a hook's parent is the agent's own process. */
  namesProcess: boolean;
  events: Record<RequiredEvent, Translator<Input>> & Partial<Record<HookEvent, Translator<Input>>>;
  /** Undefined for a program that cannot be a member from another machine. */
  remote: RemoteHooks<Input> | undefined;
  statusLine?: {
    read(json: string): { usage?: Usage; cwd?: string };
    /** Runs the status line that ours has replaced. */
    usersOwn(json: string, env: NodeJS.ProcessEnv): Promise<string>;
  };
};

/** On another machine, a hook sends its input to the host, which runs the translator. */
export type RemoteHooks<Input> = {
  /** The events whose reply may hold messages, which are told again if the reply is lost. */
  delivering: HookEvent[];
  /** The input's field that holds the transcript's path, which the host must not read. */
  transcriptField: string;
  /** The input less what the host does not need, plus what it cannot find out. */
  toHost(event: HookEvent, input: Input): object;
  /** Points the reply to `start`, which may be empty, at the bell on the agent's machine. */
  withBell?(reply: string, bell: string): string;
  /** True when `end` is followed at once by a new conversation in the same process. */
  startsAnew?(input: Input): boolean;
};
