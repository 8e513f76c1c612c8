import type { Progress } from '../state/receipt.ts';
import type { Job, Remark } from '../state/status.ts';
import { clipped, faint, joined, keyCap, type Line, line, toned } from '../text/line.ts';

type News = {
  remark?: Remark;
  held?: { label: string; secondsLeft: number };
  jobs: Job[];
  receipt?: Progress;
  notices: string[];
};

const REMARK_MARKS = {
  done: toned('good', '✓ '),
  hint: toned('warn', '! '),
  error: toned('bad', '✗ '),
};

/** The most pressing thing to say. Only a remark may be longer than `width`. */
export function statusLine({ remark, held, jobs, receipt, notices }: News, width: number): Line {
  const undo = held && line(keyCap('u'), ` undo (${held.secondsLeft}s)`);
  if (remark && (remark.kind !== 'done' || !held)) {
    const text = toned(remark.kind === 'error' ? 'bad' : undefined, remark.text);
    return joined([line(REMARK_MARKS[remark.kind], text), undo]);
  }
  if (held) return joined([line(REMARK_MARKS.done, held.label), undo]);
  const job = jobs.at(-1);
  if (job) {
    const others = jobs.length > 1 && faint(` (and ${jobs.length - 1} more)`);
    return clipped(
      line(
        toned('accent', '◌ '),
        `${job.label}…`,
        others,
        faint(job.progress && ` ${job.progress}`),
      ),
      width,
    );
  }
  if (receipt) return receiptLine(receipt, width);
  return clipped(notices[0] && line(REMARK_MARKS.hint, toned('warn', notices[0])), width);
}

function receiptLine({ label, reader, delivery }: Progress, width: number): Line {
  if (delivery === 'error') {
    return clipped(
      line(REMARK_MARKS.hint, `${label}: saved, but ${reader} cannot be reached`),
      width,
    );
  }
  const reached = Math.max(0, ['saved', 'lead_told', 'lead_read'].indexOf(delivery));
  const steps = ['saved', `${reader} told`, `${reader} read`].map((step, index) =>
    index <= reached ? toned('good', `✓ ${step}`) : faint(`○ ${step}`),
  );
  const all = joined([label, ...steps], '  ');
  const latest = joined([label, steps[reached]], '  ');
  return width >= 100 ? all : clipped(latest, width);
}
