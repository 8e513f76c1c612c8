// Rooms, items and documents in full.

import { listed } from '../../src/base/text.ts';
import { describeItem } from '../../src/describe/item.ts';
import { gateOf } from '../../src/describe/session.ts';
import { RESULT_LABELS, resultOf } from '../../src/room/item-sections.ts';
import { type Journey, journeyOf, wayOf } from '../../src/room/journey.ts';
import type { AnyRecord } from '../../src/room/parse-record.ts';
import { describePullRequest } from '../../src/room/pull-request.ts';
import { describeWarning } from '../../src/room/warning.ts';
import type { RoomView } from '../../src/snapshot/snapshot.ts';
import type { RunningGate } from '../../src/workspace/gate-progress.ts';
import type { Entry } from '../entries/entry.ts';
import { bold, clipped, faint, joined, type Line, line, toned } from '../text/line.ts';
import { markdown, withCode } from '../text/markdown.ts';
import { dollars, itemMark, marked, statusMark } from '../text/marks.ts';
import { stacked, wrapped } from '../text/wrap.ts';
import { type Detail, headed } from './detail.ts';
import { drawn, itemCost, itemTime, roomCost } from './facts.ts';

const ITEM_SECTIONS = ['needs', 'result', 'acceptance', 'log', 'inputs'];

/** A record without its front matter and its empty sections. */
export function recordBody({ doc }: AnyRecord, width: number): Line[] {
  const sections = doc.body.sections.map(({ name }) =>
    headed(name, markdown(doc.section(name), width)),
  );
  return stacked(markdown(doc.preamble(), width), ...sections);
}

export function recordDetail(view: RoomView, record: AnyRecord, width: number): Detail {
  if (record.kind === 'item')
    return itemDetail({ kind: 'item', key: '', view, item: record }, width);
  const hasOwnTitle = record.doc.preamble().trimStart().startsWith('# ');
  return {
    title: joined([record.id, 'status' in record && faint(record.status)]),
    badge: line(toned('accent', view.room.name)),
    lines: stacked(!hasOwnTitle && wrapped(bold(record.title), width), recordBody(record, width)),
  };
}

export function itemDetail({ view, item }: Entry<'item'>, width: number): Detail {
  const { doc } = item;
  const description = describeItem(view, item);
  const facts = [
    drawn(description.note),
    faint(item.owner),
    faint(item.tier),
    itemTime(view, item),
  ];
  const factLine = joined([...facts, faint(dollars(itemCost(view, item)))]);
  const conflicts = view.conflicts.filter(({ items }) => items.includes(item.id));
  const rank = (name: string) => ITEM_SECTIONS.indexOf(name.toLowerCase()) + 1 || Number.MAX_VALUE;
  const sections = doc.body.sections
    .map(({ name }) => name)
    .sort((a, b) => rank(a) - rank(b))
    .map((name) =>
      headed(
        name,
        /^result$/i.test(name) ? resultLines(item, width) : markdown(doc.section(name), width),
      ),
    );
  return {
    title: joined([item.id, marked(itemMark(description))]),
    badge: line(toned('accent', view.room.name)),
    lines: stacked(
      [
        ...wrapped(withCode(item.title, { bold: true }), width),
        ...wayLines(journeyOf(view, item), width),
        ...(factLine.length > 0 ? wrapped(factLine, width) : []),
      ],
      gateLines(gateOf(view, item.id), width),
      conflicts.flatMap(({ items, files }) =>
        wrapped(`${listed(items)} both change ${listed(files)}.`, width, toned('bad', '≠ ')),
      ),
      markdown(doc.preamble(), width),
      ...sections,
    ),
  };
}

export function roomDetail(view: RoomView, width: number): Detail {
  const { room, warnings, gates } = view;
  const mark = statusMark(view.status);
  const { head, brief } = room;
  const note = [head?.phase && `**${head.phase}**`, head?.doc.preamble()]
    .filter(Boolean)
    .join('\n');
  const budget = brief.budgetUsd === undefined ? '' : `budget ${dollars(brief.budgetUsd)}`;
  return {
    title: joined([room.name, marked(mark)]),
    badge: joined([faint(dollars(roomCost(view))), faint(budget)]),
    lines: stacked(
      [...wrapped(bold(room.title), width), ...wrapped(toned(mark.tone, view.sentence), width)],
      view.pullRequests
        .flatMap((pull) => [describePullRequest(pull), pull.url])
        .filter((text) => !view.sentence.includes(text))
        .flatMap((text) => wrapped(text, width)),
      gates.flatMap((gate) => gateLines(gate, width)),
      warnings.flatMap((warning) => wrapped(describeWarning(warning), width, toned('warn', '! '))),
      headed("The lead's note", markdown(note, width)),
      ...brief.doc.body.sections.map(({ name }) =>
        headed(name, markdown(brief.doc.section(name), width)),
      ),
      brief.repos.flatMap((repo) => wrapped(faint(repo), width)),
    ),
  };
}

function wayLines(journey: Journey, width: number): Line[] {
  const steps = wayOf(journey).map((words) =>
    words === journey.words ? toned('accent', words) : faint(words),
  );
  const way = steps.flatMap((step, index) => line(index > 0 && faint(' → '), step));
  return steps.length > 0 ? wrapped(way, width) : [];
}

function gateLines(gate: RunningGate | undefined, width: number): Line[] {
  if (!gate) return [];
  const subject = gate.member === 'int' ? "the room's branch" : gate.member.toUpperCase();
  return [
    ...wrapped(
      line(`The gate runs on ${subject}: `, toned('special', gate.command)),
      width,
      toned('accent', '◌ '),
    ),
    clipped(faint(`  ${gate.lastLine}`), width),
  ];
}

function resultLines({ doc }: AnyRecord, width: number): Line[] {
  const result = resultOf(doc);
  return RESULT_LABELS.flatMap((label) => {
    const text = result[label.toLowerCase() as keyof typeof result];
    return text ? wrapped(withCode(text.replaceAll('\n', ' ')), width, faint(`${label}: `)) : [];
  });
}
