// Reads and writes the copies that rooms keeps of whatever holds work for the owner.
import { errorCode } from '../base/errors.ts';
import { tryLock } from '../base/locks.ts';
import type { Paths } from '../base/paths.ts';
import {
  type HeldChanges,
  type HeldCopies,
  heldBackupFile,
  heldFile,
  journalFile,
} from '../state/files/records.ts';
import { locks } from '../state/locks.ts';
import { compareHolds, copyOf } from './compare-holds.ts';
import type { EditedHold } from './hand-edit.ts';
import type { AnyRecord, Problem, RoomFiles } from './parse-record.ts';

export type RoomReader = {
  paths: Paths;
  room: string;
  human: string;
  read(file: string): Promise<AnyRecord | Problem | undefined>;
};

export function readCopies(paths: Paths, room: string): HeldCopies {
  return (heldFile(paths, room).read() ?? heldBackupFile(paths, room).read())?.copies ?? {};
}

/** The caller holds the room's lock. */
export function saveCopies(paths: Paths, room: string, changes: HeldChanges): void {
  const copies = withChanges(readCopies(paths, room), changes);
  backUp(paths, room, copies);
  heldFile(paths, room).write({ copies });
}

/** True for a room whose holds no command wrote, so that rooms has only read them. */
export function lacksBackup(paths: Paths, room: string): boolean {
  return !heldBackupFile(paths, room).exists() && Object.keys(readCopies(paths, room)).length > 0;
}

function backUp(paths: Paths, room: string, copies: HeldCopies): void {
  if (Object.keys(copies).length > 0) heldBackupFile(paths, room).write({ copies });
  else heldBackupFile(paths, room).remove();
}

/**
 * The holds whose files were edited, as they stood before. It also copies those that are new.
 * An entry of `files` that turns out to be stale is replaced.
 */
export async function checkHolds(reader: RoomReader, files: RoomFiles): Promise<EditedHold[]> {
  const { paths, room, human } = reader;
  const copies = readCopies(paths, room);
  const { edited, toCopy } = compareHolds(files, copies, human);
  if (toCopy.length > 0) await copyIfFree(reader, toCopy, copies);
  if (edited.length === 0) return edited;

  // Readers take no lock, so a change of rooms' own may be half seen. Look again, in its order.
  for (const { file } of edited) {
    const record = await reader.read(file);
    if (record) files.set(file, record);
    else files.delete(file);
  }
  const underWay = journalFile(paths, room).read()?.held ?? {};
  const again = compareHolds(files, readCopies(paths, room), human);
  return again.edited.filter(({ id }) => !(id in underWay));
}

/** A reader never waits for the lock, and adds no file to the room. The next one tries again. */
async function copyIfFree(reader: RoomReader, records: AnyRecord[], known: HeldCopies) {
  const { paths, room } = reader;
  let release: (() => void) | undefined;
  try {
    release = tryLock(locks.room(paths, room));
    if (!release || journalFile(paths, room).exists()) return;
    const copies = readCopies(paths, room);
    const changes: HeldChanges = {};
    for (const record of records) {
      const now = await reader.read(record.file);
      const isCurrent = now && now.kind !== 'problem' && now.doc.text === record.doc.text;
      if (isCurrent && copies[record.id]?.content === known[record.id]?.content) {
        changes[record.id] = copyOf(record);
      }
    }
    const renewed = withChanges(copies, changes);
    heldFile(paths, room).write({ copies: renewed });
    if (heldBackupFile(paths, room).exists()) backUp(paths, room, renewed);
  } catch (error) {
    if (!['EACCES', 'EPERM', 'EROFS', 'ENOSPC'].includes(errorCode(error) ?? '')) throw error;
  } finally {
    release?.();
  }
}

function withChanges(copies: HeldCopies, changes: HeldChanges): HeldCopies {
  const entries = Object.entries({ ...copies, ...changes });
  return Object.fromEntries(entries.flatMap(([id, copy]) => (copy ? [[id, copy]] : [])));
}
