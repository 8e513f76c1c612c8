// A room whose sessions run on a target. A shell plays the agent, and the home counts as mounted.
import { join } from 'node:path';
import type { ExecutionContext } from 'ava';
import { Docker } from './docker.ts';
import { inProcess } from './in-process.ts';
import { Sandbox } from './sandbox.ts';
import { installRooms, Sshd } from './sshd.ts';
import { until } from './until.ts';

async function remoteRoom(t: ExecutionContext, box: Sandbox, remote: Sandbox, target: object) {
  installRooms(remote);
  const backends = { shell: { command: ['sh'] } };
  box.configure({ backends, targets: { remote: target } });
  const repo = box.repo();
  const world = await inProcess(t, box);
  await world.rooms('new export Export');
  await world.rooms('add export Write --acc works --in README.md');
  const shows = (member: string, text: string) => {
    let screen = '';
    return until(
      () => `${member} to show "${text}":\n${screen}`,
      async () => {
        screen = await world.rooms(`peek export ${member}`);
        return screen.includes(text);
      },
    );
  };
  return { ...world, remote, repo, shows, backends };
}

export async function overSsh(t: ExecutionContext) {
  const [box, remote] = [new Sandbox(t), new Sandbox(t)];
  const sshd = await Sshd.start(t, remote);
  const root = sshd.target.workspaces_root;
  return { ...(await remoteRoom(t, box, remote, sshd.target)), sshd, root };
}

export async function inContainer(t: ExecutionContext, service = 'dev') {
  const [box, remote] = [new Sandbox(t), new Sandbox(t)];
  const docker = new Docker(box);
  docker.up(service.replace('{name}', 'scout'), remote);
  const root = join(remote.root, 'work 100%');
  const target = { compose_file: 'compose.yaml', project: 'team', service, workspaces_root: root };
  return { ...(await remoteRoom(t, box, remote, target)), docker, root };
}
