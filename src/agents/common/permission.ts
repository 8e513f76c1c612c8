// Turns permission requests and questions into cards, and the owner's answers into decisions.

import { sha256 } from '../../base/hash.ts';
import { shorten } from '../../base/text.ts';
import type { PromptAnswer, PromptCard } from './hooks.ts';

export type ToolCall = { tool_name: string; tool_input: Record<string, unknown> };
type Suggestion = { type: string; mode?: string };
export type PermissionRequest = ToolCall & { cwd: string; permission_suggestions?: Suggestion[] };

type Question = {
  question: string;
  multiSelect?: boolean;
  options?: { label: string; description?: string }[];
};

const QUESTION_TOOL = 'AskUserQuestion';
const KEYS = ['a', 'b', 'c', 'd', 'e'];
const TITLE_LENGTH = 120;
const MAIN_ARGUMENTS = ['command', 'file_path', 'path', 'url', 'pattern', 'query', 'description'];

const lettered = (labels: string[]) =>
  labels.map((label, index) => ({ key: KEYS[index] ?? '', label }));

/** The one argument that says most about a tool call. */
export function gistOf(input: Record<string, unknown>): string {
  return MAIN_ARGUMENTS.map((key) => input[key]).find((value) => typeof value === 'string') ?? '';
}

/** The same for a request and for the call that follows it, which share no id. */
export function callId({ tool_name, tool_input }: ToolCall): string {
  const identity = tool_input.questions ?? (gistOf(tool_input) || tool_input);
  return sha256(JSON.stringify([tool_name, identity]));
}

function questionsIn({ tool_name, tool_input }: ToolCall): Question[] {
  const { questions } = tool_input;
  return tool_name === QUESTION_TOOL && Array.isArray(questions) ? questions : [];
}

export function cardFor(request: PermissionRequest): PromptCard {
  const { tool_name, tool_input, cwd } = request;
  const questions = questionsIn(request);
  if (questions.length > 0) return questionCard(questions, cwd);
  const fields = Object.entries(tool_input).map(
    ([key, value]) => `${key}: ${typeof value === 'string' ? value : JSON.stringify(value)}`,
  );
  const gist = gistOf(tool_input);
  const action = tool_name === 'Bash' ? 'run' : `use ${tool_name}`;
  return {
    title: shorten(`asks to ${action}${gist && `: ${gist}`}`, TITLE_LENGTH),
    detail: [`${tool_name} in ${cwd}`, '', ...fields].join('\n'),
    options: lettered(['Allow', 'Deny', 'Allow for this session']),
    freeText: false,
  };
}

function questionCard(questions: Question[], cwd: string): PromptCard {
  const [first = { question: '' }] = questions;
  const labels = (first.options ?? []).map(({ label }) => label);
  const fitsOnCard = questions.length === 1 && !first.multiSelect && labels.length <= KEYS.length;
  const spelled = questions.map(({ question, options = [] }) =>
    [
      question,
      ...options.map(
        ({ label, description }) => `- ${label}${description ? `: ${description}` : ''}`,
      ),
    ].join('\n'),
  );
  return {
    title: shorten(`asks: ${first.question}`, TITLE_LENGTH),
    detail: [...spelled, `Asked in ${cwd}`].join('\n\n'),
    options: fitsOnCard ? lettered(labels) : [],
    freeText: fitsOnCard,
  };
}

export function decisionFor(request: PermissionRequest, { key = '', text }: PromptAnswer): object {
  const [asked] = questionsIn(request);
  if (asked) {
    const answer = [asked.options?.[KEYS.indexOf(key)]?.label, text].filter(Boolean).join(': ');
    const updatedInput = { ...request.tool_input, answers: { [asked.question]: answer } };
    return { behavior: 'allow', updatedInput };
  }
  if (key === 'a') return { behavior: 'allow' };
  if (key === 'c') return { behavior: 'allow', updatedPermissions: sessionRules(request) };
  return { behavior: 'deny', message: `The owner denied this${text ? `: ${text}` : '.'}` };
}

/** The rules that the program suggests, limited to this session. A looser mode is left out. */
function sessionRules({ tool_name, tool_input, permission_suggestions = [] }: PermissionRequest) {
  const offered = permission_suggestions.filter(
    ({ type, mode }) => type !== 'setMode' || mode === 'acceptEdits',
  );
  const rule = { toolName: tool_name, ruleContent: gistOf(tool_input) || undefined };
  const thisCall = { type: 'addRules', behavior: 'allow', rules: [rule] };
  const updates = offered.length > 0 ? offered : [thisCall];
  return updates.map((update) => ({ ...update, destination: 'session' }));
}
