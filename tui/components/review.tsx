import { type ReactNode, useLayoutEffect } from 'react';
import { plural } from '../../src/base/text.ts';
import { reviewLayout } from '../review/layout.ts';
import { diffLines, endOf, fileLine } from '../review/paint.ts';
import type { Review } from '../review/review.ts';
import { inside, type Rect } from '../state/layout.ts';
import { faint, joined, line, toned, widthOf } from '../text/line.ts';
import { useDashboard, useRegion, useStore, useWindow } from './hooks.ts';
import { Pane } from './pane.tsx';

type Props = { review: Review; rect: Rect; isFocused: boolean };

/** A diff, and the list of its files. */
export function ReviewView({ review, area }: { review: Review; area: Rect }): ReactNode {
  const { focus } = useStore(review.state);
  const { files, diff, showsBoth } = reviewLayout(area);
  const { width, height } = inside(diff);
  useLayoutEffect(() => review.resize(width, height), [review, width, height]);
  return (
    <>
      {(showsBoth || focus === 'files') && (
        <FilesPane review={review} rect={files} isFocused={focus === 'files'} />
      )}
      {(showsBoth || focus === 'diff') && (
        <DiffPane review={review} rect={diff} isFocused={focus === 'diff'} />
      )}
    </>
  );
}

/** The mouse is the review's only while nothing is open over it. */
function useMouse(
  { review, rect }: Props,
  click: (row: number) => void,
  wheel: (by: number) => void,
) {
  const isCovered = useStore(useDashboard().overlays.current) !== review;
  useRegion({
    rect: isCovered ? { ...rect, width: 0 } : rect,
    isOverlay: true,
    click: ({ y }) => y > 0 && y < rect.height - 1 && click(y - 1),
    wheel,
  });
}

function FilesPane(props: Props): ReactNode {
  const { review, rect, isFocused } = props;
  const { files, file } = review;
  const { width, height } = inside(rect);
  const index = file ? files.indexOf(file) : -1;
  const top = useWindow(index, height, files.length);
  useMouse(
    props,
    (row) => review.goToFile(files[top + row]),
    (by) => review.moveByFiles(Math.sign(by)),
  );
  return (
    <Pane
      rect={rect}
      title={line('Files')}
      badge={line(faint(`${review.viewedCount} of ${files.length} viewed`))}
      isFocused={isFocused}
      lines={files.slice(top, top + height).map((each) => fileLine(review, each, width))}
      selected={index - top}
      extent={{ top, height, total: files.length }}
    />
  );
}

function DiffPane(props: Props): ReactNode {
  const { review, rect, isFocused } = props;
  const theme = useStore(useDashboard().theme);
  const { top, cursor, saved, showsRework } = review.state.get();
  const { files, file, material, rows } = review;
  const { width, height } = inside(rect);
  useMouse(
    props,
    (row) => {
      review.update({ focus: 'diff' });
      review.moveTo(top + row);
    },
    (by) => review.moveTo(cursor + by, top + by),
  );
  const { length } = saved.comments;
  const progress = joined([
    file && faint(`file ${files.indexOf(file) + 1} of ${files.length}`),
    review.viewedCount > 0 && toned('good', `${review.viewedCount} viewed`),
    length > 0 && toned('accent', `${plural(length, 'comment')} to send`),
  ]);
  const room = width - widthOf(progress) - 6;
  const title = showsRework
    ? `${material.id ?? material.room} since your review`
    : material.whole.title;
  return (
    <Pane
      rect={rect}
      title={line(title)}
      badge={line(toned('accent', material.room))}
      footnote={joined([file && room > 8 && endOf(line(file.name), room), progress])}
      isFocused={isFocused}
      lines={diffLines(review, width, height, theme)}
      selected={cursor - top}
      extent={{ top, height, total: Math.max(rows.length, top + height) }}
    />
  );
}
