// What rooms needs to know about an agent program. Nothing outside an adapter knows more.
import type { Reply } from '../../../tmux/target.ts';
import type { Home } from '../../record/home.ts';
import type { MemberRole } from '../../room/activity.ts';
import type { Machine } from '../../sessions/machine.ts';
import type { Conversation, Member } from '../../sessions/member.ts';

export type Permissions = { allow: string[]; ask: string[]; deny: string[] };

/** Everything that one start of an agent is made from. */
export type Start = {
  role: MemberRole;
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
  /** Takes one turn and exits. */
  oneShot?: boolean;
  /** False when the program has the rooms plugin installed already. */
  plugin: boolean;
  args: string[];
  env: NodeJS.ProcessEnv;
  wrapper: string[];
};

/** The program's own word on what it is doing, and when it gave it. */
export type Report = {
  status: 'idle' | 'busy' | 'waiting';
  waitingFor?: string;
  /** What its last turn failed on, from a program that has no hook for that. */
  failure?: string;
  at: number;
};

/** Where a conversation is. It has a pid only while it is open. */
export type Whereabouts = { pid?: number; cwd?: string; transcript?: string; backend?: string };

export type Submission = { prompt: string; lastHookAt: number };

/** `away` is a place where a typed line would not become a prompt, such as "shell mode". */
export type InputBox = { is: 'empty' | 'draft' } | { is: 'away'; where: string };

export type Utterance = { at: number; kind: 'prompt' | 'text' | 'tool'; text: string };

export type Adapter = {
  /** False for a program that reports no state and hears no messages. */
  hasHooks: boolean;
  /** True for a program that enforces `permissions`, which are in Claude Code's syntax. */
  takesRules?: boolean;
  /** Refuses, naming the fix, when the program cannot start. `run` runs as the agent would. */
  preflight(run: (argv: string[]) => Promise<Reply>, machine: Machine): Promise<void>;
  command(start: Start, machine: Machine, home: Home): Promise<string[]>;
  /** `inDoubt` allows a dear way of asking. Undefined means that it did not say. */
  report?(member: Member, inDoubt: boolean, home: Home): Promise<Report | undefined>;
  /** Looks on this machine for a conversation that no hook has reported. */
  find?(id: string, home: Home): Promise<Whereabouts>;
  /** False when a prompt is known to have come from something other than the keyboard. */
  wasTyped?(conversation: Conversation, submission: Submission, home: Home): Promise<boolean>;
  /** What a person has to deal with on a start-up screen, such as "the trust dialog". */
  heldUpBy?(screen: string): string | undefined;
  /** What typing would meet on this screen, which has its colours. */
  inputBoxOn?(screen: string): InputBox | undefined;
  /** Starts a turn, for a program that cannot watch its own bell. */
  wake?(member: Member, home: Home): Promise<void>;
  /** What one line of its transcript says. */
  utterances?(line: string): Utterance[];
  /** What a conversation that has ended cost in all, in dollars. */
  finalCost?(conversation: Conversation): number | undefined;
  /** The key that ends a turn. */
  interruptKey: string;
  /** The key that sets a draft aside until the next line is submitted. */
  stashKey?: string;
  /** The line that makes it exit. */
  exitLine?: string;
};
