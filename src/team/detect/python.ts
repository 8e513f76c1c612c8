// uv, poetry and pip.
import { parse } from 'smol-toml';
import * as z from 'zod/mini';
import { quote } from '../../../tmux/script.ts';
import { type Folder, inTurn, type Steps } from './folder.ts';

const REQUIREMENTS =
  /^(requirements([-_.](dev|tests?))?|(dev|test)[-_]requirements|requirements\/(base|dev|tests?))\.txt$/;
const TEST_FILE = /(^|\/)(test_[^/]*|[^/]*_test|tests)\.py$/;
const PYTEST_SETTINGS = ['pyproject.toml', 'setup.cfg', 'setup.py', 'tox.ini'];
const PYTHON = '.venv/bin/python';

const lists = z.catch(z.record(z.string(), z.unknown()), {});
const projectSchema = z.object({
  project: z.optional(z.object({ 'optional-dependencies': lists })),
  'build-system': z.optional(z.unknown()),
  'dependency-groups': lists,
  tool: lists,
});

type Project = z.infer<typeof projectSchema>;

/** A file that cannot be read still marks a Python project. Its own tool will name the mistake. */
function projectOf(folder: Folder): Project {
  try {
    return projectSchema.parse(parse(folder.read('pyproject.toml')));
  } catch {
    return projectSchema.parse({});
  }
}

type Python = {
  folder: Folder;
  requirements: string[];
  isPackage: boolean;
  isPytestNamed: boolean;
  runner?: string;
  /** The extra and the dependency group that bring pytest. */
  extra?: string;
  group?: string;
};

export function pythonSteps(folder: Folder): Steps | undefined {
  const requirements = folder.files.filter((file) => REQUIREMENTS.test(file));
  const project = projectOf(folder);
  const isPackage = Boolean(project.project ?? project['build-system']) || folder.has('setup.py');
  const isPytestNamed =
    folder.has('pytest.ini') || namesPytest(folder, [...PYTEST_SETTINGS, ...requirements]);
  const python: Python = {
    folder,
    requirements,
    isPackage,
    isPytestNamed,
    runner: isPytestNamed ? 'pytest' : runnerOf(folder),
    extra: testListIn(project.project?.['optional-dependencies']),
    group: testListIn(project['dependency-groups']),
  };
  if (folder.has('uv.lock') || (isPackage && 'uv' in project.tool)) return withUv(python);
  if (folder.has('poetry.lock') || 'poetry' in project.tool) return withPoetry(python);
  return isPackage || requirements.length > 0 ? withPip(python) : undefined;
}

function withUv({ folder, runner, isPytestNamed, extra, group }: Python): Steps {
  const chosen = `${flag('--extra', extra)}${group === 'dev' ? '' : flag('--group', group)}`;
  const locked = folder.travelsWith('uv.lock', 'pyproject.toml') ? ' --locked' : '';
  const added = runner === 'pytest' && !isPytestNamed ? ' --with pytest' : '';
  return {
    bootstrap: `uv sync${locked}${chosen}`,
    gate: through(`uv run${chosen}${added}`, runner),
  };
}

function withPoetry({ runner, extra }: Python): Steps {
  const bootstrap = `poetry install${flag('--extras', extra)}`;
  return { bootstrap, gate: through('poetry run', runner) };
}

function withPip({ folder, requirements, isPackage, runner, extra }: Python): Steps {
  const isPytestListed = extra !== undefined || namesPytest(folder, requirements);
  const wanted = [
    ...requirements.map((file) => `-r ${file}`),
    isPackage && `-e ${extra ? quote(`.[${extra}]`) : '.'}`,
    runner === 'pytest' && !isPytestListed && 'pytest',
  ];
  return {
    bootstrap: inTurn([
      'python3 -m venv .venv',
      !/^\/?\.venv\/?$/m.test(folder.read('.gitignore')) && "echo '*' > .venv/.gitignore",
      `${PYTHON} -m pip install ${wanted.filter(Boolean).join(' ')}`,
    ]),
    gate: runner && `${PYTHON} -m ${runner}`,
  };
}

function through(tool: string, runner: string | undefined): string | undefined {
  return runner && (runner === 'pytest' ? `${tool} pytest` : `${tool} python -m ${runner}`);
}

function namesPytest(folder: Folder, files: string[]): boolean {
  return files.some((file) => folder.read(file).includes('pytest'));
}

function flag(name: string, value: string | undefined): string {
  return value ? ` ${name} ${value}` : '';
}

/** The name of the extra or group that brings pytest. */
function testListIn(named: Record<string, unknown> = {}): string | undefined {
  return Object.keys(named).find(
    (name) => /^[\w.-]+$/.test(name) && String(named[name]).includes('pytest'),
  );
}

/** The module that runs the tests, with its arguments. */
function runnerOf(folder: Folder): string | undefined {
  const first = folder.files.find((file) => TEST_FILE.test(file));
  if (!first) return undefined;
  if (!/\bunittest\b/.test(folder.read(first))) return 'pytest';
  // unittest looks only in packages, and finding no test there is not always a failure.
  const top = /^(tests?)\//.exec(first)?.[1];
  return `unittest discover${top && !folder.has(`${top}/__init__.py`) ? ` -s ${top}` : ''}`;
}
