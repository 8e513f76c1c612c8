// `D05 b`, typed to the lead, answers a card.

export type ChatAnswer = { id: string; key: string; note?: string };

const ANSWER = /^([ADP]\d{1,9})[ \t]*[ :=][ \t]*([a-e])\)?(?=$|[\s,;.:!])/i;
const SEPARATOR = /^[\s,;.:!–—-]+/;
/** "D05 a bit unclear" starts like an answer. Only `a` is also a word. */
const ARTICLE = /^\S+\s+a[ \t]+(?![ADP]\d)[\p{L}\d]/iu;

/** The answers that a prompt starts with. What follows the last one is its note. */
export function chatAnswers(prompt: string): ChatAnswer[] {
  const answers: ChatAnswer[] = [];
  let rest = prompt;
  for (let match = ANSWER.exec(rest); match && !ARTICLE.test(rest); match = ANSWER.exec(rest)) {
    const [whole, id = '', key = ''] = match;
    const after = rest.slice(whole.length);
    // "D05 b or c?" asks something.
    if (/^[ \t]+[^\n.,;!]*\?/.test(after)) break;
    answers.push({ id: id.toUpperCase(), key: key.toLowerCase() });
    rest = after.replace(SEPARATOR, '');
  }
  const last = answers.at(-1);
  if (last && rest.trim()) last.note = rest.trim();
  return answers;
}

/** Whether a prompt could be taken for an answer, so that nothing but the owner may submit it. */
export function looksLikeAnswer(prompt: string): boolean {
  return ANSWER.test(prompt.trim());
}
