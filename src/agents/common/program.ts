// What an agent program's folder declares. Every command loads these declarations, so they hold
// only names and flags, and import the rest when it is needed.
import type { Adapter } from './adapter.ts';
import type { Hooks } from './hooks.ts';
import type { Setup } from './setup.ts';

/** The environment variables that a program sets or reads. */
export type Variables = {
  /** It sets one of these for the commands that it runs. Such a caller is never the owner. */
  markers: [string, ...string[]];
  /** Holds the conversation's id in those commands. */
  conversation?: string;
  /** Its other variables that describe one session. Like the markers, they are not passed on. */
  perSession?: RegExp[];
  /** Lets the user name its executable. */
  executable?: string;
  /** Moves its config folder. */
  configFolder?: string;
  /** Moves its temp folder, if it ignores TMPDIR. */
  tmpdir?: string;
  /** Is set when its sandbox denies the network. */
  noNetwork?: string;
};

export type AgentProgram = {
  /** Its folder's name, and its name in `--backend`, team files and `rooms connect`. */
  name: string;
  /** Its name in a sentence. */
  label: string;
  variables: Variables;
  /** The instructions that it reads in a repo: files, and folders in which every `.md` counts. */
  instructions?: { files: string[]; folders?: string[] };
  /** True when one process may hold several conversations at once, and outlive each. */
  holdsManyConversations: boolean;
  /** How the user lets `rooms` run outside its sandbox, as a clause. */
  sandboxAdvice?: string;
  /** How rooms starts and controls it. Undefined for a program that only joins as a guest. */
  adapter: (Adapter & { executable(env: NodeJS.ProcessEnv): string }) | undefined;
  hooks(): Promise<Hooks<never>>;
  setup(): Promise<Setup>;
};
