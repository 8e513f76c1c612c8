// Changes to what the gate runs, which its passing says nothing about.
import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { FileChange, RangeChanges } from './changes.ts';
import { iniSection, parsed, tableIn } from './manifests.ts';
import { TEST_NAME } from './tests.ts';

const TASK_FILES: [program: RegExp, file: RegExp, usual: string[]][] = [
  [/\bg?make\b/, /^(?:GNUmakefile|[Mm]akefile|.*\.mk)$/, ['Makefile', 'makefile', 'GNUmakefile']],
  [/\bjust\b/, /^(?:\.?[Jj]ustfile|.*\.just)$/, ['justfile', 'Justfile', '.justfile']],
];

/** The test runners' own files, which choose the tests that run. */
const RUNNER_SETTINGS =
  /(?:^|\/)(?:(?:jest|vitest|ava|playwright)\.(?:config|workspace)\.\w+|\.mocharc\.\w+|bunfig\.toml|\.?pytest\.(?:ini|toml)|tox\.ini|noxfile\.py|nextest\.toml|\.cargo\/config(?:\.toml)?|\.rooms\/team\.ya?ml)$/;

/** A file that a command runs, by itself or with an interpreter, as opposed to one that it reads. */
const RUN_FILE =
  /\b(?:(?:ba|z)?sh|node|tsx|python3?|ruby|perl|run)[ \t]+(?:(?!--check)-\S+[ \t]+)*|(?:^[ \t]*[@-]?|[;&|(][ \t]*)(?:\w+=\S*[ \t]+)*/gm;

type Tasks = [name: string, commands: string][];

/** The files, each with the part of it that changed when the rest is not the gate's. */
export async function gateChanges(
  changes: RangeChanges,
  gate: string | undefined,
): Promise<string[]> {
  if (!gate) return [];
  const commands = await commandsBehind(changes, gate);
  const scripts = [...commands.matchAll(RUN_FILE)].flatMap(({ 0: lead, index }) => {
    const start = index + lead.length;
    return /^["']?(?:\.\/)?([\w./-]+)/.exec(commands.slice(start, start + 300))?.[1] ?? [];
  });
  const isRun = (path: string) =>
    scripts.some(
      (script) => path === script || (/[./]/.test(script) && path.endsWith(`/${script}`)),
    );
  const found: string[] = [];
  for (const file of changes.files) {
    const path = file.from ?? file.path;
    const isTaskFile = TASK_FILES.some(
      ([program, name]) => program.test(commands) && name.test(basename(path)),
    );
    const isScript = isRun(path) && !isTestItself(file);
    if (isTaskFile || isScript || RUNNER_SETTINGS.test(path)) found.push(path);
    else {
      const parts = await partsChanged(changes, file, commands);
      if (parts.length > 0) found.push(`${path} (${parts.join(', ')})`);
    }
  }
  return found;
}

/** A gate may run a test file by name, and adding tests to it is ordinary work. */
function isTestItself({ path }: FileChange): boolean {
  return (
    TEST_NAME.test(path) && !/\.(?:ba)?sh$/.test(path) && !/^(?:scripts|bin|ci|tools)\//.test(path)
  );
}

/** The gate, with the package scripts and the recipes that it reaches. */
async function commandsBehind({ read }: RangeChanges, gate: string): Promise<string> {
  const scripts = tableIn(parsed('package.json', await read('before', 'package.json')), 'scripts');
  const tasks = scriptsAsTasks(scripts);
  for (const [program, , usual] of TASK_FILES) {
    if (!program.test(withReached(gate, tasks))) continue;
    const texts = await Promise.all(usual.map((name) => read('before', name)));
    const recipes = texts.join('\n').matchAll(/^@?([\w-]+)[^:=\n]*:(?!=)(.*(?:\n[ \t].*)*)/gm);
    for (const [, name = '', body = ''] of recipes) tasks.push([name, body]);
  }
  return withReached(gate, tasks);
}

function scriptsAsTasks(scripts: object): Tasks {
  return Object.entries(scripts).map(([name, command]) => [name, String(command)]);
}

/** `pretest` runs with `test`, and `test:*` names `test:unit`. */
function isNamedIn(commands: string, task: string): boolean {
  const names = [task, task.replace(/^(?:pre|post)/, ''), task.replace(/:[^:]*$/, ':*')];
  return commands.split(/[^\w:*./-]+/).some((word) => names.includes(word));
}

function withReached(commands: string, tasks: Tasks): string {
  const reached = tasks.filter(([name]) => isNamedIn(commands, name));
  if (reached.length === 0) return commands;
  const rest = tasks.filter((task) => !reached.includes(task));
  return withReached([commands, ...reached.map(([, body]) => body)].join('\n'), rest);
}

/** In a file that is mostly about other things. */
async function partsChanged({ read }: RangeChanges, file: FileChange, commands: string) {
  const name = basename(file.path);
  if (name === 'conftest.py') {
    const hook = /collect_ignore|pytest_(?:collection_modifyitems|ignore_collect|sessionfinish)/;
    return file.addedLines.some((line) => hook.test(line)) ? ['collection'] : [];
  }
  if (!file.from || !['package.json', 'pyproject.toml', 'setup.cfg', 'Cargo.toml'].includes(name))
    return [];
  const texts = await Promise.all([read('before', file.from), read('after', file.to)]);
  const [before = {}, after = {}] = texts.map((text) => gateParts(name, text, commands));
  return Object.keys({ ...before, ...after }).filter(
    (key) => !isDeepStrictEqual(before[key], after[key]),
  );
}

function gateParts(name: string, text: string, commands: string): Record<string, unknown> {
  if (name === 'setup.cfg') return { pytest: iniSection(text, 'tool:pytest').trim() };
  const manifest = parsed(name, text);
  if (name === 'pyproject.toml') {
    const { pytest, tox } = tableIn(manifest, 'tool');
    return { pytest, tox };
  }
  if (name === 'Cargo.toml') {
    const { test, doctest } = tableIn(manifest, 'lib');
    return { autotests: tableIn(manifest, 'package').autotests, test, doctest };
  }
  const { jest, ava, mocha, scripts } = tableIn(manifest);
  const tasks = scriptsAsTasks(tableIn(scripts));
  const reached = withReached(commands, tasks);
  const run = tasks.filter(([task]) => isNamedIn(reached, task));
  return {
    jest,
    ava,
    mocha,
    ...Object.fromEntries(run.map(([task, body]) => [`scripts.${task}`, body])),
  };
}
