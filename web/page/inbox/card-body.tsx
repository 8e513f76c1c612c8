// What there is to read on a card before answering it.

import type { VNode } from 'preact';
import { remarksOf, stepsOf } from '../../../src/describe/card.ts';
import type { InboxCard } from '../../../src/room/inbox.ts';
import { Fold } from '../parts/fold.tsx';
import { Icon } from '../parts/icon.tsx';
import { Command, codeParts, RecordProse, visible, Words } from '../parts/text.tsx';
import { reasonsOf } from '../state/advice.ts';
import { Diff, PatchLines } from './diff.tsx';
import { LandReport } from './land-report.tsx';

export function CardBody({ card }: { card: InboxCard }): VNode {
  const { room, id, detail, steps, thread, document, has_diff } = card;
  return (
    <>
      <Reasons card={card} />
      {detail && !card.questions && <PromptDetail card={card} />}
      {steps && <ol class="steps">{stepsOf(card).map(step)}</ol>}
      {document && (
        <Fold
          key={card.version}
          label={foldLabel(document === 'PRD' ? 'Read the PRD' : `Read ${document}`)}
        >
          <RecordProse room={room} id={encodeURIComponent(document)} />
        </Fold>
      )}
      {has_diff && (
        <Fold key={card.version} label={foldLabel('Read the diff')}>
          <Diff room={room} id={id} />
        </Fold>
      )}
      {thread && (
        <div class="remarks">
          {remarksOf(card).map(({ by, text }, index) => (
            <p key={index}>
              <b>{by.text}</b>
              <span>
                <Words text={text} />
              </span>
            </p>
          ))}
        </div>
      )}
    </>
  );
}

function PromptDetail({ card }: { card: InboxCard }): VNode {
  const { room, id, detail = '', detail_format } = card;
  if (detail_format === 'markdown') return <RecordProse room={room} id={id} />;
  if (detail_format === 'diff')
    return (
      <div class="diff edit">
        <PatchLines patch={detail} />
      </div>
    );
  return <pre class="detail">{visible(detail)}</pre>;
}

function Reasons({ card }: { card: InboxCard }): VNode | null {
  const { room, report, why, verbatim } = card;
  if (report) return <LandReport report={report} room={room} />;
  if (!why) return null;
  if (verbatim) return <pre class="detail">{visible(why)}</pre>;
  const paragraphs = reasonsOf(card).replace(/^- /gm, '• ').split('\n\n');
  return (
    <>
      {paragraphs.map((text, index) => (
        <p key={index} class="why">
          <Words text={text.trim()} />
        </p>
      ))}
    </>
  );
}

function step(text: string): VNode {
  const parts = codeParts(text);
  return (
    <li>{parts.map((part, index) => (index % 2 ? <Command key={index} text={part} /> : part))}</li>
  );
}

function foldLabel(text: string): VNode {
  return (
    <>
      <Icon name="page" />
      <span>{text}</span>
    </>
  );
}
