/** Why something was refused. Front ends turn it into an exit code or an HTTP status. */
export type ErrorKind = 'refused' | 'usage' | 'not_found' | 'forbidden' | 'changed';

/** An expected failure. Its message is one line that names the cause and the fix. */
export class RoomsError extends Error {
  override readonly name = 'RoomsError';
  readonly kind: ErrorKind;

  constructor(message: string, kind: ErrorKind = 'refused') {
    super(message);
    this.kind = kind;
  }
}

export function refuse(message: string, kind: ErrorKind = 'refused'): never {
  throw new RoomsError(message, kind);
}

/** Refuses with a rule's objection, when it has one. */
export function refuseOn(objection: string | undefined): void {
  if (objection) refuse(objection);
}

/** For `.catch`, where a refusal is someone else's to report. */
export function noneIfRefused(error: unknown): undefined {
  if (!(error instanceof RoomsError)) throw error;
}

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

const USE_TOOL = 'In a sandbox, use the rooms MCP tool of the same name, which runs outside it';
const NOT_WRITABLE = `Check its permissions. ${USE_TOOL}, or run \`rooms install\` from a terminal first`;

/** How git reports a write that a sandbox denied, on Linux and on macOS. */
const DENIED_WRITE = /Read-only file system|Operation not permitted/;

const DISK_FAULTS: Record<string, [cause: string, fix: string]> = {
  ENOSPC: ['the disk is full', 'Free some space and try again'],
  EDQUOT: ['the disk quota is used up', 'Free some space and try again'],
  EFBIG: ['the file size limit was reached', 'Raise it (ulimit -f) and try again'],
  EROFS: ['it is on a read-only file system', NOT_WRITABLE],
  EACCES: ['permission denied', NOT_WRITABLE],
  EPERM: ['permission denied', NOT_WRITABLE],
  ENOTDIR: ['part of that path is a file', 'Move the file, or set CLAUDE_ROOMS_HOME'],
};

/** One line for any error, fit for a terminal, a status bar or a JSON reply. */
export function explain(error: unknown): string {
  const fault = DISK_FAULTS[errorCode(error) ?? ''];
  if (fault) {
    const { path } = error as NodeJS.ErrnoException;
    return `Cannot use ${path ?? 'the rooms home'}: ${fault[0]}. ${fault[1]}.`;
  }
  const message = error instanceof Error ? error.message : String(error);
  const line = message.trim().replace(/\s+/g, ' ');
  const lacksAdvice = DENIED_WRITE.test(line) && !line.includes(USE_TOOL);
  return lacksAdvice ? `${line.replace(/\.$/, '')}. ${USE_TOOL}.` : line;
}
