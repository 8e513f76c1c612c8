// A stand-in for `docker compose`. It accepts only the arguments that Docker documents, and then
// runs the command here, with the environment of the sandbox that plays the service's container.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { quote } from '../../tmux/script.ts';
import type { Sandbox } from './sandbox.ts';

const SCRIPT = `#!/bin/sh
here=\${0%/*}
wrong() { echo "docker: $1" >&2; exit 1; }
[ "$1 $2" = "compose -f" ] || wrong "unexpected arguments: $*"
[ -f "$3" ] || wrong "open $3: no such file or directory"
shift 3
project=
[ "$1" = -p ] && project=$2 && shift 2
[ "$*" = "ps --services --status running" ] && exec ls "$here/services"
[ "$1" = exec ] || wrong "unknown command: $1"
terminal=
case $2 in
  -T) shift 2 ;;
  -e) terminal=$3; [ -t 0 ] || wrong "the input device is not a TTY"; shift 3 ;;
  *) wrong "the input device is not a TTY" ;;
esac
service=$1
shift
echo "$project $service" >>"$here/calls"
[ -f "$here/services/$service" ] || wrong "service \\"$service\\" is not running"
. "$here/services/$service"
`;

export class Docker {
  private readonly folder: string;

  /** Puts `docker` on the sandbox's PATH, and a compose.yaml beside its config. */
  constructor(private readonly box: Sandbox) {
    this.folder = box.folder('docker');
    box.folder('docker/services');
    box.write(join(this.folder, 'docker'), SCRIPT, 0o755);
    box.write(join(box.user, '.config/claude-rooms/compose.yaml'), 'services: {}\n');
    box.env.PATH = `${this.folder}:${box.env.PATH}`;
  }

  up(service: string, container: Sandbox) {
    const env = Object.entries(container.env).map(([name, value]) => quote(`${name}=${value}`));
    const script = `exec env -i ${env.join(' ')} $terminal "$@"\n`;
    this.box.write(join(this.folder, 'services', service), script);
  }

  down(service: string) {
    rmSync(join(this.folder, 'services', service));
  }

  /** Each distinct `<project> <service>` that has been asked for. */
  get calls() {
    return [...new Set(readFileSync(join(this.folder, 'calls'), 'utf8').trim().split('\n'))];
  }
}
