// `rooms remote …` is what rooms itself runs on another machine. The help leaves it out.
import { refuse } from '../../src/base/errors.ts';
import { installedVersion, installRoot } from '../../src/base/install.ts';
import type { Printout } from '../cli/command.ts';

export async function runPlumbing([word, command = '', limit]: string[]): Promise<Printout> {
  if (word === 'about') {
    return { stdout: `version=${installedVersion()}\ninstallRoot=${installRoot}\n`, exitCode: 0 };
  }
  if (word === 'run') return { stdout: '', exitCode: await run(command, Number(limit)) };
  if (word === 'broker') return { stdout: await tryBroker(), exitCode: 0 };
  if (word !== 'listen')
    refuse('No command "remote". See `rooms targets` and `rooms invite`.', 'usage');
  await (await import('../../src/remote/client/listener.ts')).listen(process.env);
  return { stdout: '', exitCode: 0 };
}

async function tryBroker(): Promise<string> {
  const cause = await (await import('../../src/remote/client/link.ts')).whyUnreachable(process.env);
  return cause === undefined ? '' : `unreachable=${cause}\n`;
}

async function run(command: string, timeoutMs: number): Promise<number> {
  const { runScript } = await import('../../src/workspace/script.ts');
  const onLine = (line: string) => process.stdout.write(`${line}\n`);
  const { exitCode } = await runScript(command, { cwd: '.', env: process.env, timeoutMs, onLine });
  return exitCode ?? 1;
}
