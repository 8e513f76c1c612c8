import { shorten } from '../base/text.ts';

const CODE_BLOCK = /^```[\s\S]*?^```/gm;
const OPTION = /^\s*(?:[-*+•]|\(?(?:\d+|[a-z])[.)])\s/i;
const ENDS_ON_QUESTION = /[?？؟][\s*_"'”’)]*$/;
const SENTENCE_BREAK = /(?<=[.!?][*_"'”’)]*)\s+|(?<=[。！？])/;

/** The question in the last paragraph of a reply, which a list of options may follow. */
export function closingQuestion(reply: string): string | undefined {
  const lines = reply.replace(CODE_BLOCK, '').trim().split('\n');
  const lastProse = lines.findLastIndex((line) => line.trim() !== '' && !OPTION.test(line));
  const start = lines.findLastIndex((line, index) => index < lastProse && line.trim() === '');
  const question = lines
    .slice(start + 1)
    .flatMap((line) => line.replace(OPTION, '').split(SENTENCE_BREAK))
    .findLast((sentence) => ENDS_ON_QUESTION.test(sentence));
  return question && shorten(question.replaceAll('**', ''), 200);
}
