// Git operations that have stopped to wait for the user, such as a merge with conflicts.
import { existsSync } from 'node:fs';
import { join } from 'node:path';

/** The file that each operation leaves in the checkout's git folder. The first match counts. */
const OPERATIONS = {
  'rebase-merge': 'A rebase',
  'rebase-apply/applying': '`git am`',
  'rebase-apply': 'A rebase',
  MERGE_HEAD: 'A merge',
  CHERRY_PICK_HEAD: 'A cherry-pick',
  REVERT_HEAD: 'A revert',
};

/** The operation's name, fit to start a sentence, if one is under way. */
export function operationUnderWay(gitFolder: string): string | undefined {
  return Object.entries(OPERATIONS).find(([file]) => existsSync(join(gitFolder, file)))?.[1];
}
