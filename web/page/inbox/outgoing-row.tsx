// The row for something that the owner has sent: first Undo, and then the receipt.
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Icon, type IconName } from '../parts/icon.tsx';
import { DELIVERY_LABELS } from '../parts/labels.ts';
import { withoutCommands } from '../state/advice.ts';
import { showToast } from '../state/hooks.ts';
import { blockTaps } from '../state/inbox-layout.ts';
import { type Outgoing, withdraw } from '../state/outbox.ts';

const ICONS: Record<Outgoing['state'], IconName> = {
  held: 'check',
  sending: 'check',
  sent: 'check',
  unsent: 'clock',
  refused: 'warning',
};

const LANDING_ICONS: Record<NonNullable<Outgoing['landing']>['stage'], IconName> = {
  queued: 'clock',
  held: 'warning',
  returned: 'warning',
  lapsed: 'warning',
  landed: 'check',
};

export function OutgoingRow({ outgoing }: { outgoing: Outgoing }): VNode {
  const { state, card, label, delivery, landing, jobRoom, tries, sendAt } = outgoing;
  const effect = landing?.text ?? outgoing.effect;
  const row = useRef<HTMLElement>(null);
  const [holdMs] = useState(sendAt - Date.now());
  useLayoutEffect(() => {
    // A tall card folds into a row that may be above the screen, taking Undo with it.
    if (state !== 'held') return;
    row.current?.scrollIntoView({ block: 'nearest' });
    row.current?.focus({ preventScroll: true });
  }, []);
  const undo = () => {
    blockTaps();
    withdraw(outgoing);
    if (tries) showToast('It will not be sent again. If an earlier try got through, that stands.');
  };
  return (
    <article
      ref={row}
      class={`said ${state} ${delivery ?? ''} ${landing ? `landing-${landing.stage}` : ''}`}
      aria-label={card.title}
      tabIndex={-1}
    >
      <Icon name={landing ? LANDING_ICONS[landing.stage] : ICONS[state]} />
      <div>
        <b>{label}</b>
        <small>{card.title}</small>
        {effect && <p class="effect">{withLinks(withoutCommands(effect))}</p>}
        <p role="status">{progressOf(outgoing)}</p>
      </div>
      {jobRoom && (
        <a class="pill" href={`#room/${jobRoom}`}>
          Open
        </a>
      )}
      {(state === 'held' || state === 'unsent') && (
        <button type="button" class="pill" onClick={undo}>
          Undo
        </button>
      )}
      {state === 'held' && <i class="fuse" style={{ animationDuration: `${holdMs}ms` }} />}
    </article>
  );
}

/** Only a pull request's address becomes a link. */
function withLinks(text: string): (VNode | string)[] {
  return text.split(/(https?:\/\/[\w.:/-]+\/pull\/\d+)/).map((part, index) =>
    index % 2 ? (
      <a key={part} href={part} target="_blank" rel="noreferrer">
        {part}
      </a>
    ) : (
      part
    ),
  );
}

function progressOf({
  state,
  card,
  effect,
  unheard,
  delivery = 'saved',
}: Outgoing): string | undefined {
  if (state === 'held') return 'about to be sent';
  if (state === 'sending') return 'sending…';
  if (state === 'unsent') return 'not sent yet: it goes when the server replies';
  if (state === 'refused') return 'not taken';
  if (effect && delivery === 'saved') return undefined;
  if (unheard) return `saved; ${unheard}`;
  return card.member ? 'the agent has it' : DELIVERY_LABELS[delivery];
}
