// Reads rooms and records from the backend. Besides held-copies.ts, the rest of this folder is pure.

import { explain, refuse, refuseOn } from '../base/errors.ts';
import { didYouMean } from '../base/text.ts';
import type { Home } from '../record/home.ts';
import {
  FOLDERS,
  folderFor,
  idInFileName,
  isRecordFile,
  isRoomName,
  MAX_RECORD_BYTES,
  normalId,
  SINGLE_RECORDS,
} from '../record/layout.ts';
import { matchesCopy } from './compare-holds.ts';
import { checkHolds, readCopies } from './held-copies.ts';
import {
  type AnyRecord,
  idOfFile,
  type Problem,
  parseRecord,
  type RoomFiles,
} from './parse-record.ts';
import { assembleRoom, type Room, unreadableObjection } from './room.ts';

export function humanName(home: Home): string {
  return home.env.ROOMS_HUMAN || 'human';
}

export async function roomExists(home: Home, name: string): Promise<boolean> {
  return isRoomName(name) && (await home.storageBackend.read(`${name}/BRIEF.md`, 0)) !== undefined;
}

export async function roomNames(home: Home): Promise<string[]> {
  const names: string[] = [];
  for (const name of (await home.storageBackend.list('')).folders.sort()) {
    // A brief that cannot be opened still marks a room, where it shows as a problem.
    if (await roomExists(home, name).catch(() => true)) names.push(name);
  }
  return names;
}

export async function requireRoom(home: Home, name: string): Promise<void> {
  if (await roomExists(home, name)) return;
  const hint = didYouMean(name, await roomNames(home));
  refuse(`No room "${name}".${hint || ' `rooms status --all` lists them.'}`, 'not_found');
}

export async function readRoomFile(
  home: Home,
  room: string,
  file: string,
): Promise<AnyRecord | Problem | undefined> {
  try {
    const bytes = await home.storageBackend.read(`${room}/${file}`, MAX_RECORD_BYTES);
    return bytes && parseRecord(file, bytes, humanName(home));
  } catch (error) {
    return { kind: 'problem', id: idOfFile(file), file, cause: explain(error) };
  }
}

/** The files that may hold a room's records, relative to the room. */
export async function recordFiles(home: Home, room: string): Promise<string[]> {
  const { files, folders } = await home.storageBackend.list(room);
  const paths = files.filter(idOfFile);
  for (const folder of folders.filter((name) => Object.hasOwn(FOLDERS, name))) {
    for (const name of (await home.storageBackend.list(`${room}/${folder}`)).files) {
      if (isRecordFile(name)) paths.push(`${folder}/${name}`);
    }
  }
  return paths;
}

export async function readRoomFiles(home: Home, room: string): Promise<RoomFiles> {
  const files: RoomFiles = new Map();
  for (const path of await recordFiles(home, room)) {
    const record = await readRoomFile(home, room, path);
    if (record) files.set(path, record);
  }
  return files;
}

export async function loadRoom(home: Home, name: string): Promise<Room> {
  await requireRoom(home, name);
  return roomFrom(home, name, await readRoomFiles(home, name));
}

/** The room that these files make, in which a hold whose file was edited still holds. */
export async function roomFrom(home: Home, name: string, files: RoomFiles): Promise<Room> {
  const read = (file: string) => readRoomFile(home, name, file);
  const edited = await checkHolds({ paths: home, room: name, human: humanName(home), read }, files);
  return assembleRoom(name, files.values(), edited);
}

/** One record. It reads one file when that file is named after its id, as nearly all are. */
export async function loadRecord(home: Home, room: string, typedId: string): Promise<AnyRecord> {
  const id = normalId(typedId);
  const [file, duplicate] = isRoomName(room) ? await filesNamedAfter(home, room, id) : [];
  const record = file && !duplicate ? await readRoomFile(home, room, file) : undefined;
  if (record && record.kind !== 'problem' && record.id === id) {
    const copy = record.kind === 'item' ? undefined : readCopies(home, room)[id];
    if (!copy || matchesCopy(record, copy)) return record;
  }
  return recordIn(await loadRoom(home, room), id);
}

/** Finds a record in a loaded room, or says why it cannot be used. */
export function recordIn(room: Room, typedId: string): AnyRecord {
  const id = normalId(typedId);
  const record = room.records.get(id);
  if (record) return record;
  refuseOn(unreadableObjection(room, id));
  const hint = didYouMean(id, room.records.keys()) || ` See \`rooms status ${room.name}\`.`;
  return refuse(`No ${id} in ${room.name}.${hint}`, 'not_found');
}

/** Narrows a record to the kind that a command needs. */
export function asKind<Kind extends AnyRecord['kind']>(
  record: AnyRecord,
  kind: Kind,
): Extract<AnyRecord, { kind: Kind }> {
  if (record.kind !== kind) refuse(`${record.id} is no ${kind}. Name the ${kind} by its id.`);
  return record as Extract<AnyRecord, { kind: Kind }>;
}

async function filesNamedAfter(home: Home, room: string, id: string): Promise<string[]> {
  const single = SINGLE_RECORDS[id];
  const folder = folderFor(id);
  if (single || !folder) return single ? [single.file] : [];
  const number = id.replace(/^\D+0*/, '');
  const { files } = await home.storageBackend.list(`${room}/${folder}`);
  return files
    .filter((name) => name.includes(number) && isRecordFile(name) && idInFileName(name) === id)
    .map((name) => `${folder}/${name}`);
}
