/** One line of a record, with its place in the text so that an edit can touch it alone. */
export type Line = {
  /** Without its line ending. */
  text: string;
  start: number;
  /** Just past its line ending. */
  end: number;
  /** Part of a fenced code block, so never structure. */
  fenced: boolean;
};

const LINE_ENDING = /\r\n?|\n/g;
const FENCE = /^(`{3,}|~{3,})(.*)$/s;

export function lineAt(text: string, start: number): Line {
  LINE_ENDING.lastIndex = start;
  const ending = LINE_ENDING.exec(text);
  const end = ending ? LINE_ENDING.lastIndex : text.length;
  return { text: text.slice(start, ending?.index), start, end, fenced: false };
}

/** Just past the ending of the line that holds an offset. */
export function lineEnd(text: string, at: number): number {
  LINE_ENDING.lastIndex = at;
  return LINE_ENDING.test(text) ? LINE_ENDING.lastIndex : text.length;
}

/** The lines from `start` on, with fenced blocks marked. A fence that never closes is text. */
export function splitLines(text: string, start = 0): Line[] {
  const lines: Line[] = [];
  for (let at = start; at < text.length; ) {
    const line = lineAt(text, at);
    lines.push(line);
    at = line.end;
  }
  markFences(lines);
  return lines;
}

type Fence = { mark: string; length: number; canClose: boolean };

function fenceOf({ text }: Line): Fence | undefined {
  const [, run, info = ''] = FENCE.exec(text) ?? [];
  if (!run || (run.startsWith('`') && info.includes('`'))) return undefined;
  return { mark: run.charAt(0), length: run.length, canClose: info.trim() === '' };
}

function markFences(lines: Line[]): void {
  const fences = lines.map(fenceOf);
  const openers = closableFences(fences);
  let open: Fence | undefined;
  for (const [index, line] of lines.entries()) {
    const fence = fences[index];
    if (open) {
      line.fenced = true;
      if (fence?.canClose && fence.mark === open.mark && fence.length >= open.length) {
        open = undefined;
      }
    } else if (fence && openers.has(fence)) {
      line.fenced = true;
      open = fence;
    }
  }
}

/** Found in one pass from the end, since searching ahead from each fence would be quadratic. */
function closableFences(fences: (Fence | undefined)[]): Set<Fence> {
  const closable = new Set<Fence>();
  const longestCloser = new Map<string, number>();
  for (const fence of fences.toReversed()) {
    if (!fence) continue;
    const longest = longestCloser.get(fence.mark) ?? 0;
    if (longest >= fence.length) closable.add(fence);
    if (fence.canClose) longestCloser.set(fence.mark, Math.max(longest, fence.length));
  }
  return closable;
}

/** Whether a sticky pattern matches at an offset. Its `lastIndex` is then the match's end. */
export function startsAt(pattern: RegExp, text: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(text);
}

export function isBlank(line: Line): boolean {
  return line.text.trim() === '';
}
