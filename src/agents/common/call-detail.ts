// A tool call as the owner reads it on a card.
import type { Prompt } from '../../room/activity.ts';
import type { PermissionRequest } from './rules.ts';

type Input = Record<string, unknown>;

export const PLAN_TOOL = 'ExitPlanMode';

export function detailOf(request: PermissionRequest): Pick<Prompt, 'detail' | 'format'> {
  const { tool_name, tool_input, cwd } = request;
  if (tool_name === PLAN_TOOL && typeof tool_input.plan === 'string')
    return { detail: `${tool_input.plan.trim()}\n\nPlanned in \`${cwd}\``, format: 'markdown' };
  const diff = diffOf(tool_name, tool_input);
  const lines = [`${tool_name} in ${cwd}`, '', ...(diff ?? fieldsOf(tool_input))];
  return { detail: lines.join('\n'), format: diff && 'diff' };
}

function fieldsOf(input: Input): string[] {
  return Object.entries(input).map(
    ([key, value]) => `${key}: ${typeof value === 'string' ? value : JSON.stringify(value)}`,
  );
}

function diffOf(tool: string, input: Input): string[] | undefined {
  const { file_path: path, content, command, edits } = input;
  if (tool === 'apply_patch' && typeof command === 'string') return linesOf(command);
  if (typeof path !== 'string') return undefined;
  if (tool === 'Write') return [path, '@@ the whole file @@', ...marked('+', linesOf(content))];
  if (tool === 'Edit') return [path, ...hunkOf(input)];
  return Array.isArray(edits) ? [path, ...edits.map(Object).flatMap(hunkOf)] : undefined;
}

/** The lines that both texts begin and end with are context, and the rest has changed. */
function hunkOf({ old_string, new_string, replace_all }: Input): string[] {
  const [before, after] = [linesOf(old_string), linesOf(new_string)];
  const head = sharedStart(before, after);
  const tail = sharedStart(before.slice(head).reverse(), after.slice(head).reverse());
  return [
    replace_all ? '@@ everywhere in the file @@' : '@@',
    ...marked(' ', before.slice(0, head)),
    ...marked('-', before.slice(head, before.length - tail)),
    ...marked('+', after.slice(head, after.length - tail)),
    ...marked(' ', before.slice(before.length - tail)),
  ];
}

function sharedStart(one: string[], other: string[]): number {
  const first = one.findIndex((line, index) => line !== other[index]);
  return first < 0 ? one.length : first;
}

function linesOf(text: unknown): string[] {
  return typeof text === 'string' && text ? text.replace(/\r?\n$/, '').split(/\r?\n/) : [];
}

function marked(mark: string, lines: string[]): string[] {
  return lines.map((line) => mark + line);
}
