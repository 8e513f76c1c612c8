// Installs missing system programs: at once as root, after asking otherwise, or prints how.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline/promises';

/** @typedef {{ name: string, install: string[], refresh?: string[] }} Manager */

/** @type {Manager[]} */
const MANAGERS = [
  { name: 'apt-get', refresh: ['update'], install: ['install', '-y', '--no-install-recommends'] },
  { name: 'dnf', install: ['install', '-y'] },
  { name: 'pacman', install: ['-S', '--noconfirm'] },
  { name: 'zypper', install: ['install', '-y'] },
  { name: 'apk', install: ['add'] },
  { name: 'brew', install: ['install'] },
];

/** @type {Record<string, string[]>} Other names and places that a program goes by. */
const ALIASES = {
  chromium: [
    'chromium-browser',
    'google-chrome',
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  ],
};

/** @type {Record<string, Record<string, string>>} Packages not named after their program. */
const PACKAGES = {
  bwrap: Object.fromEntries(MANAGERS.map(({ name }) => [name, 'bubblewrap'])),
  gh: { pacman: 'github-cli', apk: 'github-cli' },
  ps: { 'apt-get': 'procps', dnf: 'procps-ng', pacman: 'procps-ng', zypper: 'procps' },
  'python3-venv': {
    dnf: 'python3',
    pacman: 'python',
    zypper: 'python3',
    apk: 'python3',
    brew: 'python',
  },
  ssh: {
    'apt-get': 'openssh-client',
    dnf: 'openssh-clients',
    pacman: 'openssh',
    zypper: 'openssh',
    apk: 'openssh',
    brew: 'openssh',
  },
  sshd: {
    'apt-get': 'openssh-server',
    dnf: 'openssh-server',
    pacman: 'openssh',
    zypper: 'openssh',
    apk: 'openssh',
    brew: 'openssh',
  },
};

/**
 * @param {string} program
 * @returns {string | undefined} Its full path. Servers live in sbin, which PATH may lack.
 */
export function findProgram(program) {
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin', '/usr/local/sbin'];
  return [program, ...(ALIASES[program] ?? [])]
    .flatMap((name) => (name.startsWith('/') ? name : folders.map((folder) => join(folder, name))))
    .find((path) => existsSync(path));
}

/**
 * @param {string[]} programs
 * @returns {Promise<boolean>} Whether all of them are there now.
 */
export async function ensurePrograms(programs) {
  const missing = programs.filter((program) => !isThere(program));
  if (missing.length === 0) return true;

  const manager = MANAGERS.find(({ name }) => findProgram(name));
  if (!manager) {
    console.error(`Missing: ${missing.join(', ')}. Install with your package manager, then retry.`);
    return false;
  }
  const commands = installCommands(manager, missing);
  const shown = commands.map((command) => command.join(' ')).join(' && ');
  if (isRoot() && manager.name === 'brew') {
    console.error(
      `Missing: ${missing.join(', ')}. brew refuses root, so run as your own user: ${shown}`,
    );
    return false;
  }
  if (isRoot() || (await agrees(`Missing: ${missing.join(', ')}. Run "${shown}"?`))) {
    for (const [program = '', ...args] of commands) spawnSync(program, args, { stdio: 'inherit' });
    if (missing.every(isThere)) return true;
  }
  console.error(`Missing: ${missing.join(', ')}. Install with: ${shown}`);
  return false;
}

/** @param {string} program */
function isThere(program) {
  if (program !== 'python3-venv') return Boolean(findProgram(program));
  // Debian's Python cannot make a virtual environment until this module is added.
  return spawnSync('python3', ['-c', 'import ensurepip']).status === 0;
}

function isRoot() {
  return process.getuid?.() === 0;
}

/**
 * @param {Manager} manager
 * @param {string[]} programs
 */
function installCommands({ name, refresh, install }, programs) {
  const packages = programs.map((program) => PACKAGES[program]?.[name] ?? program);
  const prefix = isRoot() || name === 'brew' ? [name] : ['sudo', name];
  const steps = refresh ? [refresh, [...install, ...packages]] : [[...install, ...packages]];
  return steps.map((args) => [...prefix, ...args]);
}

/** @param {string} question */
async function agrees(question) {
  if (!process.stdin.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const reply = await terminal.question(`${question} [y/N] `);
  terminal.close();
  return /^y/i.test(reply.trim());
}
