// An agent's questions that one key cannot answer: several at once, or a multiple choice.
import { refuse } from '../base/errors.ts';
import { listed, plural } from '../base/text.ts';
import type { Question } from '../state/files/members.ts';

export type { Question };

const LETTERS = /^[a-z](?:[\s,]+[a-z])*,?$/i;

/** Takes one answer for each question, as letters (`a` or `a,c`) or words, and gives it in words. */
export function spellAnswers(questions: Question[], answers: string[]): string[] {
  if (answers.length !== questions.length) {
    const needed = `It takes ${plural(questions.length, 'answer')}, one for each question`;
    refuse(`${needed}, as in: ${exampleAnswers(questions)}. Quote your own words.`, 'usage');
  }
  return questions.map((question, index) => spellAnswer(question, answers[index]?.trim() ?? ''));
}

/** Words that could be read as options' letters, such as the language C, are put in quotes. */
export function asOwnWords(text: string): string {
  return LETTERS.test(text) ? `"${text}"` : text;
}

export function exampleAnswers(questions: Question[]): string {
  return questions.map(({ multiple }) => (multiple ? 'a,b' : 'a')).join(' ');
}

function spellAnswer({ question, multiple, options }: Question, answer: string): string {
  if (!answer) refuse(`"${question}" has no answer. Give a letter, or your own words.`, 'usage');
  if (!LETTERS.test(answer)) return answer;
  const keys = new Set(answer.toLowerCase().match(/[a-z]/g));
  const chosen = options.filter(({ key }) => keys.has(key));
  if (chosen.length < keys.size || (chosen.length > 1 && !multiple)) {
    const choices = options.map(({ key, label }) => `${key} (${label})`);
    refuse(`"${question}" takes ${multiple ? 'any' : 'one'} of ${listed(choices)}.`, 'usage');
  }
  return chosen.map(({ label }) => label).join(', ');
}
