// Every kind of state file, for the work that concerns them all.

import type { Paths } from '../base/paths.ts';
import type { StateFile } from './file.ts';
import * as archive from './files/archive.ts';
import * as conversations from './files/conversations.ts';
import * as github from './files/github.ts';
import * as home from './files/home.ts';
import * as members from './files/members.ts';
import * as messages from './files/messages.ts';
import * as phone from './files/phone.ts';
import * as project from './files/project.ts';
import * as records from './files/records.ts';
import * as remote from './files/remote.ts';
import * as reviews from './files/reviews.ts';
import * as workspace from './files/workspace.ts';

type AnyKind = {
  pattern: string;
  fix: string;
  all(paths: Paths, ...keys: string[]): Pick<StateFile<unknown>, 'path' | 'damage' | 'remove'>[];
};

const TABLES = [
  archive,
  conversations,
  github,
  home,
  members,
  messages,
  phone,
  project,
  records,
  remote,
  reviews,
  workspace,
];

export const FILE_KINDS: AnyKind[] = TABLES.flatMap((table) =>
  Object.values(table).filter((exported) => 'pattern' in exported),
);

export type DamagedFile = { path: string; damage: string; fix: string };

/** The files that are there, and read as absent. */
export function damagedFiles(paths: Paths): DamagedFile[] {
  return FILE_KINDS.flatMap(({ all, fix }) =>
    all(paths).flatMap((file) => {
      const damage = file.damage();
      return damage ? { path: file.path, damage, fix } : [];
    }),
  );
}
