import type { Context } from '../../src/change/context.ts';
import type { LoadFrontEnds } from '../../src/remote/host/answers.ts';

/** A flag takes a value when it names one, and is a switch otherwise. */
export type Flag = {
  help: string;
  value?: string;
  repeats?: boolean;
  short?: string;
};

/** What a command has to say: `text` for people, and `json` under `--json`. */
export type Report = { text?: string | (() => string); json?: unknown; exitCode?: number };

/** What to print and how to exit. */
export type Printout = { stdout: string; exitCode: number };

/** The program as a whole. A command cannot import these, because they import every command. */
export type Program = {
  commandNames(): string[];
  loadCommand(name: string): Promise<AnyCommand>;
  loadGroups(): Promise<LoadedGroup[]>;
  loadFrontEnds: LoadFrontEnds;
};

type ArgValues<Names extends readonly string[]> = {
  [Name in Names[number] as Name extends `${infer Bare}${'?' | '...'}`
    ? Bare
    : Name]: Name extends `${string}...`
    ? string[]
    : Name extends `${string}?`
      ? string | undefined
      : string;
};

type FlagValues<Flags extends Record<string, Flag>> = {
  [Name in keyof Flags]: Flags[Name] extends { repeats: true }
    ? string[]
    : Flags[Name] extends { value: string }
      ? string | undefined
      : boolean;
};

export type Command<
  Names extends readonly string[] = readonly string[],
  Flags extends Record<string, Flag> = Record<string, Flag>,
> = {
  summary: string;
  /** `title` is required, `title?` optional, `words...` the rest. A `room` of `.` is resolved. */
  args: Names;
  flags?: Flags;
  /** Further help, beyond the summary and the flags. */
  details?: string;
  examples: string[];
  /** Runs without making the home or checking the config first. */
  standalone?: boolean;
  run(
    context: Context,
    args: ArgValues<Names>,
    flags: FlagValues<Flags> & { json: boolean },
    program: Program,
  ): Promise<Report | undefined>;
};

/** A heading in the help, and its commands. Each loads only when it is run or described. */
export type CommandGroup = {
  title: string;
  commands: Record<string, () => Promise<{ default: AnyCommand }>>;
};

export type LoadedGroup = { title: string; commands: [string, AnyCommand][] };

export type AnyCommand = Omit<Command, 'run'> & {
  run(context: Context, args: never, flags: never, program: Program): Promise<Report | undefined>;
};

export function defineCommand<
  const Names extends readonly string[],
  const Flags extends Record<string, Flag> = Record<never, Flag>,
>(command: Command<Names, Flags>): Command<Names, Flags> {
  return command;
}
