import type { ReactNode } from 'react';
import type { Choice, Form } from '../overlays/form.ts';
import type { Overlay } from '../overlays/overlays.ts';
import type { FieldText } from '../overlays/text-edit.ts';
import { fieldLines } from '../present/field.ts';
import { centred, inside, type Rect, splitDown } from '../state/layout.ts';
import { clipped, faint, fitted, keyCap, type Line, line, toned } from '../text/line.ts';
import { hanging, stacked, wrapped } from '../text/wrap.ts';
import { useStore } from './hooks.ts';
import { Pane } from './pane.tsx';

const FORM_WIDTH = 76;

/** The rows that an overlay takes from the panes. */
export function dockHeight(overlay: Overlay | undefined, area: Rect): number {
  if (overlay?.kind !== 'form' || !overlay.spec.docked) return 0;
  return Math.min(
    area.height,
    overlay.spec.fields.reduce((sum, { rows = 1 }) => sum + rows, 2),
  );
}

export function FormView({ form, area }: { form: Form; area: Rect }): ReactNode {
  const { title, fields, docked } = form.spec;
  const { typed, focus, error } = useStore(form.state);
  const { width } = inside(docked ? area : centred(area, FORM_WIDTH, 0));
  const labelWidth = Math.max(...fields.map(({ label }) => (label ? label.length + 2 : 0)));
  const values = form.values();
  const blocks = fields.map((field, index) => {
    const label = fitted(index === focus ? keyCap(field.label) : faint(field.label), labelWidth);
    const { name, rows = 1, hint } = field;
    const layout = { width: width - labelWidth, rows, isFocused: index === focus };
    const choices = form.choicesOf(field);
    return hanging(
      label,
      choices
        ? [choiceLine(choices, values[name], layout)]
        : fieldLines(typed[index] as FieldText, { ...layout, hint: values[name] || hint }),
    );
  });
  const problem = error ? wrapped(toned('bad', error), width, toned('bad', '✗ ')) : [];
  const airy = [[], ...stacked(...blocks, problem), []];
  const isAiry = !docked && airy.length + 2 <= area.height;
  const lines = isAiry
    ? airy
    : visible(blocks, focus, area.height - 2 - problem.length).concat(problem);
  const height = docked || isAiry ? Math.min(area.height, lines.length + 2) : area.height;
  const rect = docked
    ? splitDown(area, area.height - height)[1]
    : centred(area, FORM_WIDTH, height);
  const length = values[form.field.name]?.split('\n').length ?? 0;
  const footnote = line(length > (form.field.rows ?? 1) && faint(`${length} lines`));
  return <Pane rect={rect} title={line(title)} footnote={footnote} isFocused lines={lines} />;
}

function choiceLine(
  choices: Choice[],
  chosen: string | undefined,
  { width, isFocused }: { width: number; isFocused: boolean },
): Line {
  const label = choices.find(({ value }) => value === chosen)?.label;
  if (choices.length === 1) return clipped(label, width);
  const arrow = isFocused ? keyCap : faint;
  return line(arrow('‹ '), clipped(label, width - 4), arrow(' ›'));
}

/** On a short screen, the fields up to the one with the cursor. */
function visible(blocks: Line[][], focus: number, height: number): Line[] {
  const top = Math.max(0, blocks.slice(0, focus + 1).flat().length - height);
  return blocks.flat().slice(top, top + Math.max(0, height));
}
