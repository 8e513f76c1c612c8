// What the dashboard says must not mislead: receipts, the palette, columns and caps.
import test from 'ava';
import { footerLines } from '../../tui/present/footer.ts';
import { layoutOf } from '../../tui/state/layout.ts';
import { VIEWS } from '../../tui/state/navigation.ts';
import { line } from '../../tui/text/line.ts';
import { KEYS } from '../support/terminal.ts';
import { openDashboard } from '../support/terminal-dashboard.ts';
import { withSeats } from '../support/terminal-seats.ts';

test('a wider terminal never gives a list too little width for all its columns', (t) => {
  for (const view of VIEWS) {
    for (let width = 110; width <= 300; width++) {
      const content = { view, focus: 'list', listRows: 5, longestName: 6 } as const;
      const { list } = layoutOf({ x: 0, y: 1, width, height: 48 }, content);
      t.true((list?.width ?? 0) >= (view === 'Board' ? 88 : 74), `${view} at ${width}`);
    }
  }
});

test('a long receipt moves up a row before it crowds out a next step', (t) => {
  const hints = ['c comment', 'Space viewed', 's send back', '? help'].map((text) => ({
    text: line(text),
    isNextStep: /^[cs]/.test(text),
  }));
  const footer = (length: number) =>
    footerLines([line('x'.repeat(length))], hints, 78).map((row) =>
      row.map(({ text }) => text).join(''),
    );
  t.regex(footer(20).join('\n'), /^x+ +c comment {2}Space viewed {2}s send back {2}\? help$/);
  t.regex(footer(45).join('\n'), /^x+ +c comment {2}s send back {2}\? help$/);
  t.regex(footer(46).join('\n'), /^x+\nc comment {2}Space viewed {2}s send back {2}\? help$/);
});

test.serial('receipts say who will hear, and nothing else misleads', async (t) => {
  const { box, rooms, rewrite } = await withSeats(t, ['first']);
  await rooms('add shop Receipts --cap 1h');
  const screen = await openDashboard(t, box, { columns: 200, rows: 50 });
  const tell = async (receipt: string) => {
    await screen.press('t', '╭ Tell');
    await screen.submit('Hello', receipt);
  };

  await screen.press('2', /Receipts +ready.* cap 1h/);
  await screen.press(':', 'Type a few letters');
  await screen.press('cost', /▌Go to Agents/);
  t.false(screen.has('Close the room'));
  await screen.press(KEYS.enter, 'first here');
  await tell('shop · Message: saved; first has no hooks, so it is not told');

  await screen.press('1', 'Needs you');
  await screen.press('p', 'shop is paused');
  await tell('saved; lead will read it once shop is resumed');
  t.regex(await rooms('tell shop Hello'), /saved for lead; lead will read it once shop is resumed/);
  await rooms('close shop Enough --force');
  await screen.shows('✓ shop');
  await tell('saved; nobody will read it, since shop is closed');

  await rooms('new solo Solo --no-repo');
  rewrite('solo', 'BRIEF.md', (text) => text.replace(/^---\n/, '---\nlead: none\n'));
  await rooms("ask solo 'Ship it?' -o Yes -o No --door one");
  await screen.selects(/Ship it/);
  await screen.answer('a', 'solo · D01 answered a: saved; solo has no lead to tell');
});
