// Permission rules in Claude Code's syntax, such as `Bash(npm run *)`.
import { simpleCommands } from './shell.ts';

export type Rule = { toolName: string; ruleContent?: string };
export type Suggestion = { type: string; mode?: string; rules?: Rule[]; directories?: string[] };
export type ToolCall = { tool_name: string; tool_input: Record<string, unknown> };
export type PermissionRequest = ToolCall & { cwd: string; permission_suggestions?: Suggestion[] };

/** `rulesSuffice` is false when the call may do more than the rules allow. */
export type Offer = { rules: Rule[]; rulesSuffice: boolean };

const READS_ITS_INPUT = /^(?:head|tail|wc)(?: (?:-\w+|\d+))*$/;

export function ruleText({ toolName, ruleContent }: Rule): string {
  return ruleContent ? `${toolName}(${ruleContent.replace(/[\\()]/g, '\\$&')})` : toolName;
}

export function bashRule(command: string): string {
  return ruleText({ toolName: 'Bash', ruleContent: command });
}

/** The rules that would let this call, and others like it, run without a prompt. */
export function offerFor(request: PermissionRequest): Offer {
  const { tool_name, tool_input, permission_suggestions = [] } = request;
  const suggested = permission_suggestions.flatMap(rulesIn);
  if (tool_name === 'Bash') return bashOffer(String(tool_input.command ?? ''), suggested);
  const rules =
    suggested.length === 0 && tool_name.startsWith('mcp__') ? [{ toolName: tool_name }] : suggested;
  return { rules, rulesSuffice: rules.length > 0 };
}

function rulesIn({ type, mode, rules = [], directories = [] }: Suggestion): Rule[] {
  if (type === 'addRules') return rules;
  if (type === 'addDirectories')
    return directories.map((folder) => ({ toolName: 'Edit', ruleContent: `/${folder}/**` }));
  return mode === 'acceptEdits' ? [{ toolName: 'Edit', ruleContent: './**' }] : [];
}

/** A chain of commands gets suggestions for only some of its parts, so each part is checked here. */
function bashOffer(script: string, suggested: Rule[]): Offer {
  const rules = suggested.filter(({ toolName }) => toolName === 'Bash');
  if (rules.length === 0) {
    // In a rule, a star would match anything.
    const isExact = /^[^*\n]+$/.test(script);
    return {
      rules: isExact ? [{ toolName: 'Bash', ruleContent: script }] : [],
      rulesSuffice: isExact,
    };
  }
  const isAllowed = (command: string) =>
    READS_ITS_INPUT.test(command) || rules.some((rule) => matches(rule, command));
  const commands = simpleCommands(script);
  const isSpelledOut = rules.some(({ ruleContent }) => ruleContent === script);
  const isCovered = commands.length > 0 && commands.every(isAllowed);
  return { rules, rulesSuffice: rules.length === suggested.length && (isSpelledOut || isCovered) };
}

function matches({ ruleContent = '' }: Rule, command: string): boolean {
  const prefix = /^(.+)[ :]\*$/.exec(ruleContent)?.[1];
  return prefix ? `${command} `.startsWith(`${prefix} `) : command === ruleContent;
}
