// Sets or removes one table of a TOML file, and leaves every other line as it was typed.
import { isDeepStrictEqual } from 'node:util';
import { parse, stringify, TomlError } from 'smol-toml';
import { refuse } from '../../base/errors.ts';

type Table = Record<string, unknown>;
type Path = [group: string, name: string];

function read(text: string): Record<string, Table | undefined> {
  try {
    const whole = parse(text, { integersAsBigInt: 'asNeeded' });
    return JSON.parse(JSON.stringify(whole, (_, it) => (typeof it === 'bigint' ? `${it}` : it)));
  } catch (error) {
    return refuse(`line ${error instanceof TomlError ? error.line : 1} is not TOML`);
  }
}

export function getTable(text: string, [group, name]: Path): Table | undefined {
  return read(text)[group]?.[name] as Table | undefined;
}

export function setTable(text: string, path: Path, table: Table | undefined): string {
  if (isDeepStrictEqual(getTable(text, path), table)) return text;
  const [group, name] = path;
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const rest = withoutTable(text, path);
  const added = table && `${stringify({ [group]: { [name]: table } }).trim()}\n`;
  const gap = /[^\n]$/.test(rest) ? '\n\n' : rest && '\n';
  const edited = added ? rest + (gap + added).replaceAll('\n', newline) : rest;
  if (!changesOnly(text, edited, path, table)) {
    refuse(`${group} is not written as [${group}.<name>] tables`);
  }
  return edited;
}

/** Drops the table's header and keys, and those of its subtables. Comments stay. */
function withoutTable(text: string, [group, name]: Path): string {
  const header = new RegExp(`^\\s*\\[\\s*["']?${group}["']?\\s*\\.\\s*["']?${name}["']?\\s*[.\\]]`);
  let isInside = false;
  const kept = text.split(/(?<=\n)/).filter((line) => {
    if (/^\s*\[/.test(line)) isInside = header.test(line);
    return !isInside || /^\s*#/.test(line);
  });
  return kept.join('');
}

/** The edit works on lines, which can misread TOML, so the parser checks its result. */
function changesOnly(before: string, after: string, [group, name]: Path, table?: Table): boolean {
  const old = read(before);
  try {
    const now = read(after);
    return isDeepStrictEqual(
      { ...now, [group]: { [name]: undefined, ...now[group] } },
      { ...old, [group]: { ...old[group], [name]: table } },
    );
  } catch {
    return false;
  }
}
