// Members whose transcripts a test writes itself, in the lines that Claude Code writes.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from '../../src/base/files.ts';
import type { Home } from '../../src/record/home.ts';
import { readMember, saveMember } from '../../src/sessions/member.ts';
import { newMember } from '../../src/sessions/new-member.ts';
import { observeOne } from '../../src/sessions/observe.ts';

function lineOf(type: string, content: unknown, at: number): string {
  const timestamp = new Date(at).toISOString();
  return `${JSON.stringify({ message: { content }, type, timestamp, cwd: '/shop' })}\n`;
}

export const typed = (text: string, at = Date.now()) => lineOf('user', text, at);
export const said = (text: string, at = Date.now()) =>
  lineOf('assistant', [{ type: 'text', text }], at);
export const called = (name: string, input: object, at = Date.now()) =>
  lineOf('assistant', [{ type: 'tool_use', name, input }], at);
export const result = (content: string, at = Date.now()) =>
  lineOf('user', [{ type: 'tool_result', content }], at);

/** Makes a member of `shop` pass for Claude Code in mid-turn. One with no pane has ended. */
export async function giveTranscript(home: Home, name: string, folder: string) {
  const member = readMember(home, 'shop', name) ?? newMember(home, { room: 'shop', name }, 'seat');
  const { pane } = await observeOne(home, member);
  const [id, config] = [`conversation-${name}`, join(folder, name)];
  const transcript = join(config, 'projects/shop', `${id}.jsonl`);
  writeAtomically(transcript, '', { durable: false });
  if (pane) {
    const status = { sessionId: id, status: 'busy', statusUpdatedAt: Date.now() };
    writeAtomically(join(config, 'sessions', `${pane.pid}.json`), JSON.stringify(status), {
      durable: false,
    });
  }
  const conversation = {
    id,
    transcript,
    pid: pane?.pid,
    launch: member.launch?.id,
    seenAt: Date.now(),
  };
  await saveMember(home, { ...member, backend: 'claude', conversation });
  return { transcript, write: (...lines: string[]) => appendFileSync(transcript, lines.join('')) };
}
