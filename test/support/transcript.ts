// The `console` blocks of a markdown page: commands, each with the output that the page shows.

export type Step = { heading: string; command: string; output: string };

/** A heading, or a `$ command` with the lines up to the next one or the end of its block. */
const PART = /^#+ (.*)\n|^\$ (.*)\n((?:(?!\$ |```).*\n)*)/gm;

export function stepsOf(page: string): Step[] {
  const steps: Step[] = [];
  let heading = '';
  for (const [, title, command = '', output = ''] of page.matchAll(PART)) {
    if (title) heading = title;
    else steps.push({ heading, command, output });
  }
  return steps;
}

/** The page with these outputs, one for each command, in place of those that it shows. */
export function withOutputs(page: string, outputs: string[]): string {
  const rest = [...outputs];
  return page.replace(PART, (whole, title, command) =>
    title ? whole : `$ ${command}\n${rest.shift()}`,
  );
}
