// Turns permission requests and questions into cards, and the owner's answers into decisions.

import { sha256 } from '../../base/hash.ts';
import { shorten } from '../../base/text.ts';
import { FOR_REPO, FOR_ROOM } from '../../room/activity.ts';
import type { Question } from '../../room/questions.ts';
import { detailOf, PLAN_TOOL } from './call-detail.ts';
import type { PromptAnswer, PromptCard } from './hooks.ts';
import { offerFor, type PermissionRequest, ruleText, type ToolCall } from './rules.ts';

export type { PermissionRequest, ToolCall };

type Asked = {
  question: string;
  header?: string;
  multiSelect?: boolean;
  options?: { label: string; description?: string }[];
};

const QUESTION_TOOL = 'AskUserQuestion';
const KEYS = [...'abcdefghijklmnopqrstuvwxyz'];
const MOST_OPTIONS = 5;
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

function questionsIn({ tool_name, tool_input }: ToolCall): Asked[] {
  const { questions } = tool_input;
  return tool_name === QUESTION_TOOL && Array.isArray(questions) ? questions : [];
}

/** `takesRules` is false for a program that can only allow one call at a time. */
export function cardFor(request: PermissionRequest, takesRules: boolean): PromptCard {
  const { tool_name, tool_input, cwd } = request;
  const questions = questionsIn(request);
  if (questions.length > 0) return questionCard(questions, cwd);
  const card = { ...detailOf(request), freeText: false };
  if (tool_name === PLAN_TOOL) {
    const labels = ['Allow', 'Deny', 'Allow, and accept its edits for this session'];
    return { ...card, title: 'asks to go ahead with its plan', options: lettered(labels) };
  }
  const gist = gistOf(tool_input);
  const action = tool_name === 'Bash' ? 'run' : `use ${tool_name}`;
  const title = shorten(`asks to ${action}${gist && `: ${gist}`}`, TITLE_LENGTH);
  if (!takesRules) return { ...card, title, options: lettered(['Allow', 'Deny']) };
  const { rules, rulesSuffice } = offerFor(request);
  const options = lettered(['Allow', 'Deny', 'Allow for this session']);
  const offer = rules.length > 0 && { rules: rules.map(ruleText), rulesSuffice };
  return { ...card, title, options, ...offer };
}

function questionCard(asked: Asked[], cwd: string): PromptCard {
  const questions = asked.map(
    ({ question, header, multiSelect, options = [] }, index): Question => ({
      question,
      header: header || String(index + 1),
      multiple: multiSelect === true,
      options: options.map(({ label, description }, at) => ({
        key: KEYS[at] ?? '',
        label,
        ...(description && { description }),
      })),
    }),
  );
  const spelled = asked.map(({ question, multiSelect, options = [] }) =>
    [
      multiSelect ? `${question} (any of these)` : question,
      ...options.map(
        ({ label, description }, index) =>
          `${KEYS[index]}) ${label}${description ? `: ${description}` : ''}`,
      ),
    ].join('\n'),
  );
  const [{ question, multiple, options }] = questions as [Question];
  const more = questions.length > 1 ? ` (and ${questions.length - 1} more)` : '';
  const card = {
    title: shorten(`asks: ${question}`, TITLE_LENGTH) + more,
    detail: [...spelled, `Asked in ${cwd}`].join('\n\n'),
  };
  return more || multiple || options.length > MOST_OPTIONS
    ? { ...card, options: [], freeText: false, questions }
    : { ...card, options: lettered(options.map(({ label }) => label)), freeText: true };
}

export function decisionFor(request: PermissionRequest, answer: PromptAnswer): object {
  const { key = '', text } = answer;
  const { tool_name, tool_input } = request;
  const asked = questionsIn(request);
  if (asked.length > 0) {
    const only = [asked[0]?.options?.[KEYS.indexOf(key)]?.label, text].filter(Boolean).join(': ');
    const given = answer.answers ?? [only];
    const answers = Object.fromEntries(asked.map(({ question }, at) => [question, given[at]]));
    return { behavior: 'allow', updatedInput: { ...tool_input, answers } };
  }
  // A plan's dialog stays open unless the input is handed back.
  const allow = {
    behavior: 'allow',
    updatedInput: tool_name === PLAN_TOOL ? tool_input : undefined,
  };
  if (key === 'a') return allow;
  if (key === 'c') return { ...allow, updatedPermissions: sessionRules(request) };
  if (key === FOR_ROOM.key || key === FOR_REPO.key) {
    const { rules } = offerFor(request);
    const update = { type: 'addRules', behavior: 'allow', rules, destination: 'session' };
    return { ...allow, updatedPermissions: [update] };
  }
  return { behavior: 'deny', message: `The owner denied this${text ? `: ${text}` : '.'}` };
}

/** The rules that the program suggests, limited to this session. A looser mode is left out. */
function sessionRules({ tool_name, tool_input, permission_suggestions = [] }: PermissionRequest) {
  if (tool_name === PLAN_TOOL)
    return [{ type: 'setMode', mode: 'acceptEdits', destination: 'session' }];
  const offered = permission_suggestions.filter(
    ({ type, mode }) => type !== 'setMode' || mode === 'acceptEdits',
  );
  const rule = { toolName: tool_name, ruleContent: gistOf(tool_input) || undefined };
  const thisCall = { type: 'addRules', behavior: 'allow', rules: [rule] };
  const updates = offered.length > 0 ? offered : [thisCall];
  return updates.map((update) => ({ ...update, destination: 'session' }));
}
