// What commands ask of the person or program on the other end.
import { plainText } from '../../src/base/encoding.ts';
import { refuse } from '../../src/base/errors.ts';

export function isInteractive(): boolean {
  return Boolean(process.stdin.isTTY && process.stdout.isTTY);
}

/** Asks a yes-or-no question. With no terminal the answer is no. */
export async function confirm(question: string): Promise<boolean> {
  if (!isInteractive()) return false;
  const { createInterface } = await import('node:readline/promises');
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const reply = await terminal.question(`${question} [y/N] `).catch(() => '');
  terminal.close();
  return /^y/i.test(reply.trim());
}

/** All of standard input, refused as soon as it is past the limit. */
export async function readStdin(limitBytes: number): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    if (size > limitBytes) refuse(`The input is over ${limitBytes / 1024} KiB. Send less.`);
    chunks.push(chunk);
  }
  return plainText(Buffer.concat(chunks));
}
