// How rooms starts an agent program, and watches and controls the running session.
import type { Server } from '../../../tmux/server.ts';
import type { Reply, Target } from '../../../tmux/target.ts';
import type { Home } from '../../record/home.ts';
import type { FailureKind } from '../../room/activity.ts';

/** Where a member runs. */
export type Machine = Server & {
  /** Equal for members that share a tmux server, so that one call lists them all. */
  key: string;
  isLocal: boolean;
  /** The same target with a short time-out, for looking at many sessions at once. */
  glance?: Target;
  /** The environment that every agent there starts from. */
  env: NodeJS.ProcessEnv;
  /** The folder of the rooms package there. */
  installRoot(): Promise<string>;
};

/** Runs a command as the agent would be run. */
export type Run = (argv: string[]) => Promise<Reply>;

export type Permissions = { allow: string[]; ask: string[]; deny: string[] };

/** Everything that one start of an agent is made from. */
export type Start = {
  /** The name that the program shows for the session. */
  title: string;
  cwd: string;
  /** Other folders that it may work in. */
  folders: string[];
  model?: string;
  effort?: string;
  permissionMode?: string;
  permissions: Permissions;
  /** The rooms commands that it runs without a permission prompt. */
  verbs: string[];
  /** Standing instructions: who it is and how it works. */
  instructions: string;
  /** Its first prompt. With none it starts idle. */
  kickoff?: string;
  /** The conversation to continue. */
  resume?: string;
  /** A running session will be ended to make way for this one. */
  replaces?: boolean;
  /** Takes one turn and exits. */
  oneShot?: boolean;
  /** False when the program has the rooms plugin installed already. */
  plugin: boolean;
  args: string[];
  env: NodeJS.ProcessEnv;
  wrapper: string[];
};

/** What the program says that it is doing, and when it said so. */
export type Report = {
  status: 'idle' | 'busy' | 'waiting';
  /** `at` is when the program was asked, so the status may be much older. */
  isSampled?: boolean;
  waitingFor?: string;
  /** What its last turn failed on, from a program that has no hook for that. */
  failure?: FailureKind;
  at: number;
};

/** Where a conversation is. It has a pid only while it is open. */
export type Whereabouts = { pid?: number; cwd?: string; transcript?: string; backend?: string };

/** A conversation that is open on this machine, whoever started it. */
export type RunningConversation = {
  id: string;
  pid: number;
  cwd: string;
  name?: string;
  state: Report['status'] | 'unknown';
  waitingFor?: string;
};

export type Submission = { prompt: string; lastHookAt: number };

/** `away` is a place where a typed line would not become a prompt, such as "shell mode". */
export type InputBox = { is: 'empty' | 'draft' } | { is: 'away'; where: string };

export type Utterance = {
  at: number;
  kind: 'prompt' | 'text' | 'tool';
  text: string;
  /** A tool call in plain words: `Running npm test`. */
  doing?: string;
};

export type Conversation = { id: string; pid?: number; transcript?: string };

/** A conversation that may be running, as its last hook left it. */
export type LiveSession = {
  home: Home;
  machine: Machine;
  conversation: Conversation;
  isIdle: boolean;
};

export type WakeRequest = LiveSession & {
  /** The member, as messages name it: `export/t01`. */
  member: string;
  wasInterrupted: boolean;
  /** Types a line into its pane if the input box is empty, and says whether it did. */
  submitIfEmpty(text: string): Promise<boolean>;
};

export type Adapter = {
  /** False for a program that reports no state and hears no messages. */
  hasHooks: boolean;
  /** True for a program that enforces a team's `permissions`. */
  takesRules: boolean;
  /** The key that ends a turn. */
  interruptKey: string;
  /** The key that sets a draft aside until the next line is submitted. */
  stashKey?: string;
  /** The line that makes it exit. */
  exitLine?: string;
  /** Starts a turn. Undefined for a program that watches its own bell, or has no hooks. */
  wake: ((request: WakeRequest) => Promise<void>) | undefined;
  driver(): Promise<Driver>;
};

/** The part of an adapter that is loaded on first use. */
export type Driver = {
  /** Refuses, naming the fix, when the program cannot start. */
  preflight(run: Run, machine: Machine): Promise<void>;
  /** The command line that starts it, or resumes it. */
  command(start: Start, machine: Machine, home: Home): Promise<string[]>;
  /** `inDoubt` allows a slow way of asking. Undefined means that it did not say. */
  report?(session: LiveSession, inDoubt: boolean): Promise<Report | undefined>;
  /** Looks on this machine for a conversation that no hook has reported. */
  find?(id: string, machine: Machine, home: Home): Promise<Whereabouts>;
  /** Every conversation that the user has open on this machine. */
  running?(home: Home): RunningConversation[];
  /** False when a prompt is known to have come from something other than the keyboard. */
  wasTyped?(conversation: Conversation, submission: Submission, home: Home): Promise<boolean>;
  /** What a person has to deal with on a start-up screen, such as "the trust dialog". */
  heldUpBy?(screen: string): string | undefined;
  /** The state of the input box on a screen that was captured with its colours. */
  inputBoxOn?(screen: string): InputBox | undefined;
  /** What one line of its transcript says. */
  utterances?(line: string): Utterance[];
  /** What a conversation that has ended cost in all, in dollars. */
  finalCost?(conversation: Conversation): number | undefined;
};
