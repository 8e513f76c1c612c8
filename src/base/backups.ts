// Copies of another program's settings, kept beside them before rooms edits them.
import { existsSync, readFileSync } from 'node:fs';

function backupName(file: string, number: number): string {
  return number === 1 ? `${file}.bak` : `${file}.${number}.bak`;
}

export function backupsOf(file: string): string[] {
  const found: string[] = [];
  while (existsSync(backupName(file, found.length + 1)))
    found.push(backupName(file, found.length + 1));
  return found;
}

/** An earlier backup is never overwritten. */
export function backupFor(file: string, content: Buffer): string {
  const backups = backupsOf(file);
  return (
    backups.find((it) => readFileSync(it).equals(content)) ?? backupName(file, backups.length + 1)
  );
}
