// Works out a repo's bootstrap and gate from its files. It runs none of them.
import { dirname } from 'node:path';
import { quote } from '../../../tmux/script.ts';
import { tryGit } from '../../base/git.ts';
import { Folder, inTurn, type Steps } from './folder.ts';
import { nodeSteps } from './node.ts';
import { pythonSteps } from './python.ts';

const LANGUAGES = [nodeSteps, pythonSteps, cargoSteps, goSteps];

const TASK_RUNNERS = [
  {
    program: 'make',
    files: ['GNUmakefile', 'makefile', 'Makefile'],
    rule: (name: string) =>
      new RegExp(`^(?![\\t#])([^:=#\\n]* )?${name}( [^:=\\n]*)?::?(?![:=])`, 'm'),
  },
  {
    program: 'just',
    files: ['justfile', 'Justfile', '.justfile'],
    // Only a recipe that needs no argument.
    rule: (name: string) => new RegExp(`^@?${name}( +(\\*[\\w-]+|[\\w$+-]+=\\S+))* *:(?!=)`, 'm'),
  },
];

/** Never `install`, which by custom installs the project on the machine. */
const BOOTSTRAP_TASKS = ['bootstrap', 'setup', 'deps'];
const GATE_TASKS = ['test', 'check'];

const MANIFEST = /\/(package\.json|pyproject\.toml|requirements\.txt|Cargo\.toml|go\.mod)$/;
const NOT_THE_PRODUCT =
  /(^|\/)(\.[^/]*|docs?|examples?|samples?|tests?|fixtures?|vendor|third.party|node_modules)(\/|$)/;
const MOST_PROJECTS = 8;

export async function detectSetup(checkout: string): Promise<Steps> {
  const [tracked, untracked] = await Promise.all([
    filesIn(checkout, ['--cached']),
    filesIn(checkout, ['--others', '--exclude-standard']),
  ]);
  const root = new Folder(checkout, tracked, untracked);
  const own = stepsOf(root);
  const parts = own.bootstrap ? [own] : projectsBelow(root);
  const submodules = root.has('.gitmodules') && 'git submodule update --init --recursive';
  return {
    bootstrap: inTurn([submodules, ...parts.map(({ bootstrap }) => bootstrap)]),
    gate: own.gate ?? inTurn(parts.map(({ gate }) => gate)),
  };
}

/** Down to the third folder, which keeps a huge repo quick. */
async function filesIn(checkout: string, which: string[]): Promise<string[]> {
  const depths = ['*', '*/*', '*/*/*', '*/*/*/*'].map((glob) => `:(glob)${glob}`);
  const { stdout } = await tryGit(checkout, ['ls-files', '-z', ...which, '--', ...depths]);
  return stdout.split('\0').filter(Boolean);
}

/** A `test` task is how the repo's own people check it, so it wins over a language's usual way. */
function stepsOf(folder: Folder): Steps {
  const found = LANGUAGES.flatMap((language) => language(folder) ?? []);
  return {
    bootstrap: inTurn(found.map(({ bootstrap }) => bootstrap)) ?? taskIn(folder, BOOTSTRAP_TASKS),
    gate: taskIn(folder, GATE_TASKS) ?? inTurn(found.map(({ gate }) => gate)),
  };
}

/** For a repo with no project at its top, such as one of `server/` and `web/`. */
function projectsBelow(root: Folder): Steps[] {
  const paths = root.files
    .filter((file) => MANIFEST.test(file))
    .map((file) => dirname(file))
    .filter((path) => !NOT_THE_PRODUCT.test(path));
  const outermost = [...new Set(paths)].filter(
    (path) => !paths.some((other) => path.startsWith(`${other}/`)),
  );
  if (outermost.length > MOST_PROJECTS) return [];
  return outermost.map((path) => {
    const word = /^\w[\w./-]*$/.test(path) ? path : quote(`./${path}`);
    const there = (command: string | undefined) => command && `(cd ${word} && ${command})`;
    const { bootstrap, gate } = stepsOf(root.below(path));
    return { bootstrap: there(bootstrap), gate: there(gate) };
  });
}

function taskIn(folder: Folder, names: string[]): string | undefined {
  for (const { program, files, rule } of TASK_RUNNERS) {
    const text = folder.read(files.find((file) => folder.has(file)) ?? '');
    const name = names.find((each) => rule(each).test(text));
    if (name) return `${program} ${name}`;
  }
  return undefined;
}

function cargoSteps(folder: Folder): Steps | undefined {
  if (!folder.has('Cargo.toml')) return undefined;
  const isWorkspace = /^\[workspace\]/m.test(folder.read('Cargo.toml'));
  return { bootstrap: 'cargo fetch', gate: `cargo test${isWorkspace ? ' --workspace' : ''}` };
}

function goSteps(folder: Folder): Steps | undefined {
  return folder.has('go.mod') ? { bootstrap: 'go mod download', gate: 'go test ./...' } : undefined;
}
