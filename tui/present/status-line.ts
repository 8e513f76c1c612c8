import type { ReceiptProgress } from '../state/receipt.ts';
import type { Job, StatusMessage } from '../state/status.ts';
import { keyFor } from '../terminal/keymap.ts';
import { clipped, faint, joined, keyCap, type Line, line, toned } from '../text/line.ts';

type StatusLineState = {
  message?: StatusMessage;
  held?: { label: string; secondsLeft: number };
  jobs: Job[];
  receipt?: ReceiptProgress;
  notices: string[];
};

const LEAST_JOB_WIDTH = 52;

const MESSAGE_MARKS = {
  done: toned('good', '✓ '),
  hint: toned('warn', '! '),
  error: toned('bad', '✗ '),
};

/** The most pressing thing to say. Only a remark, or why a message is unheard, may be longer than `width`. */
export function statusLine(
  { message, held, jobs, receipt, notices }: StatusLineState,
  width: number,
): Line {
  const undo = held && line(keyCap(keyFor('u')), ` undo (${held.secondsLeft}s)`);
  if (message && (message.kind !== 'done' || !held)) {
    const text = toned(message.kind === 'error' ? 'bad' : undefined, message.text);
    return joined([line(MESSAGE_MARKS[message.kind], text), undo]);
  }
  if (held) return joined([line(MESSAGE_MARKS.done, held.label), undo]);
  const job = jobs.at(-1);
  if (job) {
    const others = jobs.length > 1 && faint(` (and ${jobs.length - 1} more)`);
    return clipped(
      line(
        toned('accent', '◌ '),
        job.label.replace(/…?$/, '…'),
        others,
        faint(job.progress && ` ${job.progress}`),
      ),
      // Set-up can take minutes, and the keys beside it work meanwhile.
      Math.min(width, Math.max(LEAST_JOB_WIDTH, width - 40)),
    );
  }
  if (receipt) return receiptLine(receipt, width);
  return clipped(notices[0] && line(MESSAGE_MARKS.hint, toned('warn', notices[0])), width);
}

function receiptLine(receipt: ReceiptProgress, width: number): Line {
  const { room, label, reader, delivery, unheard } = receipt;
  const subject = line(faint(`${room} · `), label);
  if (unheard) return line(MESSAGE_MARKS.hint, subject, `: saved; ${unheard}`);
  const reached = Math.max(0, ['saved', 'lead_told', 'lead_read'].indexOf(delivery));
  const names = reader ? ['saved', `${reader} told`, `${reader} read`] : ['saved'];
  const steps = names.map((step, index) =>
    index <= reached ? toned('good', `✓ ${step}`) : faint(`○ ${step}`),
  );
  const all = joined([subject, ...steps], '  ');
  const latest = joined([subject, steps[reached]], '  ');
  return width >= 100 ? all : clipped(latest, width);
}
