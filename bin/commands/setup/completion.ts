import { refuse } from '../../../src/base/errors.ts';
import { listeners } from '../../../src/messages/cursor.ts';
import type { Home } from '../../../src/record/home.ts';
import { workerOf } from '../../../src/room/item.ts';
import { loadRoom, roomExists, roomNames } from '../../../src/room/load.ts';
import { type AnyCommand, defineCommand, type Program } from '../../cli/command.ts';
import { COMMON_FLAGS } from '../../cli/parse.ts';

/** Each asks rooms for the words that may come next, given those typed so far. */
const SCRIPTS: Record<string, string> = {
  bash: `_rooms() {
  local IFS=$'\\n' typed="\${COMP_WORDS[COMP_CWORD]}"
  COMPREPLY=($(rooms completion --for="$typed" -- "\${COMP_WORDS[@]:1:COMP_CWORD-1}" 2>/dev/null))
}
complete -o default -F _rooms rooms`,
  zsh: `#compdef rooms
_rooms() {
  local -a found
  found=(\${(f)"$(rooms completion --for="$PREFIX" -- "\${(@)words[2,CURRENT-1]}" 2>/dev/null)"})
  (( $#found )) && compadd -U -a found || _files
}
compdef _rooms rooms`,
  fish: `function __rooms_complete
  set -l words (commandline -opc)
  set -l typed (commandline -ct)
  rooms completion "--for=$typed" -- $words[2..] 2>/dev/null | string match -v ''
  or __fish_complete_path "$typed"
end
complete -c rooms -f -a '(__rooms_complete)'`,
};

export default defineCommand({
  summary: 'Print the completion script for bash, zsh or fish',
  details: 'It completes commands, flags, rooms, ids and members.',
  args: ['shell...'],
  flags: { for: { value: 'word', help: 'used by the scripts: list what completes this word' } },
  examples: ['eval "$(rooms completion bash)"', 'rooms completion fish | source'],
  standalone: true,
  async run({ home }, { shell: words }, { for: typed }, program) {
    if (typed === undefined) {
      const script = Object.entries(SCRIPTS).find(([shell]) => shell === words[0])?.[1];
      return { text: script ?? refuse('Name the shell: bash, zsh or fish.', 'usage') };
    }
    const all = await candidates(program, home, words, typed);
    const matches = all.filter((word) => word.toLowerCase().startsWith(typed.toLowerCase()));
    return { text: matches.join('\n') };
  },
});

async function candidates(program: Program, home: Home, [name, ...words]: string[], typed: string) {
  if (name === undefined || name === 'help') return program.commandNames();
  if (name === 'completion') return Object.keys(SCRIPTS);
  const command = await program.loadCommand(name);
  if (typed.startsWith('-')) {
    return Object.keys({ ...command.flags, ...COMMON_FLAGS }).map((key) => `--${key}`);
  }
  const given = positionalsIn(command, words);
  if (!given) return [];
  const wanted =
    command.args[given.length] ?? command.args.findLast((arg) => arg.endsWith('...')) ?? '';
  if (wanted.startsWith('room')) return roomNames(home);

  const [room = ''] = given;
  if (!/^(id|item|member)/.test(wanted) || !(await roomExists(home, room))) return [];
  const { records, items } = await loadRoom(home, room);
  if (!wanted.startsWith('member')) return [...records.keys()];
  const workers = items.filter(({ agent }) => agent).map(workerOf);
  return [...new Set(['lead', ...workers, ...listeners(home, room)])];
}

/** `undefined` when the word being typed is a flag's value. */
function positionalsIn({ flags = {} }: AnyCommand, words: string[]): string[] | undefined {
  const takesValue = (word = '') =>
    Object.entries(flags).some(
      ([key, { value, short }]) => value && [`--${key}`, `-${short}`].includes(word),
    );
  if (takesValue(words.at(-1))) return undefined;
  return words.filter((word, index) => !word.startsWith('-') && !takesValue(words[index - 1]));
}
