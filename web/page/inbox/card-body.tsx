// What there is to read on a card before answering it.
import type { VNode } from 'preact';
import type { InboxCard } from '../../../src/room/inbox.ts';
import { Fold } from '../parts/fold.tsx';
import { Icon } from '../parts/icon.tsx';
import { Command, codeParts, RecordProse, visible, Words } from '../parts/text.tsx';
import { Diff, PatchLines } from './diff.tsx';

export function CardBody({ card }: { card: InboxCard }): VNode {
  const { room, id, why, verbatim, detail, steps, thread, document, has_diff } = card;
  return (
    <>
      {why && (verbatim ? <pre class="detail">{visible(why)}</pre> : <Why text={why} />)}
      {detail && <PromptDetail card={card} />}
      {steps && <ol class="steps">{steps.map(step)}</ol>}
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
          {thread.map(({ kind, by, text }, index) => (
            <p key={index}>
              <b>{kind === 'Q' ? 'You' : by}</b>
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
  const { room, id, detail = '', detail_format, questions } = card;
  if (detail_format === 'markdown') return <RecordProse room={room} id={id} />;
  if (detail_format === 'diff')
    return (
      <div class="diff edit">
        <PatchLines patch={detail} />
      </div>
    );
  const text = <pre class="detail">{visible(detail)}</pre>;
  return questions ? <Fold label={foldLabel('Read the details')}>{text}</Fold> : text;
}

/** What nobody has checked stands out from the rest. */
function Why({ text }: { text: string }): VNode {
  const parts = text
    .replace(/^- /gm, '• ')
    .split(/^(Unverified:.*)$|\n\n/m)
    .map((part) => part?.trim());
  return (
    <>
      {parts.filter(Boolean).map((part, index) => (
        <p key={index} class={part.startsWith('Unverified:') ? 'unverified' : 'why'}>
          <Words text={part} />
        </p>
      ))}
    </>
  );
}

function step(text: string): VNode {
  const parts = codeParts(text.replace(/^(?:[-*+]|\d+[.)])\s+/, ''));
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
