// Reads the plainest shell commands. Anything that the shell would expand or redirect is not read.

const QUOTED = String.raw`'[^']*'|"[^"$\x60\\]*"`;
const WORD = String.raw`(?:[\w@%+=:,./-]|${QUOTED})+`;
const WORDS = String.raw`${WORD}(?:(?:[ \t]|\\\n)+(?:2>&1|${WORD}))*`;
const SIMPLE_COMMAND = new RegExp(String.raw`\s*(${WORDS})[ \t]*(?:&&|\|\||[;|\n]|$)`, 'gy');
const HEREDOC = new RegExp(String.raw`^(${WORDS})[ \t]*<<[ \t]*(['"])(\w+)\2\n`);

/** The commands that `&&`, `||`, `;`, `|` and new lines join, or none if it holds anything else. */
export function simpleCommands(script: string): string[] {
  const text = script.trim();
  const found = [...text.matchAll(SIMPLE_COMMAND)];
  const isWhole = found.map(([all]) => all).join('') === text;
  return isWhole ? found.map(([, command = '']) => command.replace(/ 2>&1$/, '')) : [];
}

/** The one command in a script, less the quoted heredoc that it may be given. */
export function onlyCommand(script: string): string | undefined {
  const [opening, command, , delimiter = ''] = HEREDOC.exec(script) ?? [];
  if (!opening) {
    const [first, ...others] = simpleCommands(script);
    return others.length === 0 ? first : undefined;
  }
  const lines = script.slice(opening.length).trimEnd().split('\n');
  return lines.indexOf(delimiter) === lines.length - 1 ? command : undefined;
}
