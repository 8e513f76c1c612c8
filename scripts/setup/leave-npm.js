import { delimiter } from 'node:path';

/**
 * Takes back what `npm run` added. Agents inherit this environment, and would otherwise get this
 * package's settings in their own npm commands, and the tests' `claude` ahead of the user's.
 * @param {NodeJS.ProcessEnv} env
 * @returns {void}
 */
export function leaveNpm(env) {
  for (const name of Object.keys(env)) {
    if (name.startsWith('npm_') || name === 'INIT_CWD') delete env[name];
  }
  // npm puts its folders first, and this one last among them.
  const folders = (env.PATH ?? '').split(delimiter);
  const added = folders.findIndex((folder) => folder.endsWith('node-gyp-bin')) + 1;
  env.PATH = folders.slice(added).join(delimiter);
}
