// What a trial found, and how it is printed.

export type Result = {
  /** Why it was stopped. Absent when the lead closed the room. */
  stopped?: string;
  prompts: string[];
  decisions: string[];
  refusals: string[];
  nudges: string[];
  leadRequests: number;
  allRequests: number;
  rejections: number;
  hasChangedMind: boolean;
  dollars: number;
  hasLanded: boolean;
  testsPass: boolean;
};

export function hasPassed({ stopped, hasLanded, testsPass }: Result): boolean {
  return !stopped && hasLanded && testsPass;
}

export function describeResult(result: Result): string {
  const yesOrNo = (holds: boolean) => (holds ? 'yes' : 'no');
  const row = (name: string, value: string | number) => `${name.padEnd(24)}${value}`;
  const list = (name: string, lines: string[]) =>
    [row(name, lines.length), ...lines.map((line) => `  ${line}`)].join('\n');
  return [
    result.stopped ? `The trial was stopped: ${result.stopped}` : 'The lead closed the room.',
    list('Permission prompts', result.prompts),
    list('Decisions', result.decisions),
    list('Refused commands', result.refusals),
    list('Nudges by the owner', result.nudges),
    row('Requests by the lead', `${result.leadRequests} of ${result.allRequests}`),
    row('Rejections in review', result.rejections),
    row('Change of mind sent', yesOrNo(result.hasChangedMind)),
    row('Estimated cost', `$${result.dollars.toFixed(2)}`),
    row('Work landed on main', yesOrNo(result.hasLanded)),
    row('Tests pass on main', yesOrNo(result.testsPass)),
  ].join('\n');
}
