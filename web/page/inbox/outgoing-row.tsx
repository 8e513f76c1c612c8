// The row that replaces a card after the owner replies: first Undo, and then the receipt.
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Icon, type IconName } from '../parts/icon.tsx';
import { DELIVERY_LABELS } from '../parts/labels.ts';
import { blockTaps } from '../state/inbox-layout.ts';
import { type Outgoing, withdraw } from '../state/outbox.ts';

const ICONS: Record<Outgoing['state'], IconName> = {
  held: 'check',
  sending: 'check',
  sent: 'check',
  unsent: 'clock',
  refused: 'warning',
};

export function OutgoingRow({ outgoing }: { outgoing: Outgoing }): VNode {
  const { state, card, label, delivery, wasTried, sendAt } = outgoing;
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
  };
  return (
    <article
      ref={row}
      class={`said ${state} ${delivery ?? ''}`}
      aria-label={card.title}
      tabIndex={-1}
    >
      <Icon name={ICONS[state]} />
      <div>
        <b>{label}</b>
        <small>{card.title}</small>
        <p role="status">{progressOf(outgoing)}</p>
      </div>
      {!wasTried && (
        <button type="button" class="pill" onClick={undo}>
          Undo
        </button>
      )}
      {state === 'held' && <i class="fuse" style={{ animationDuration: `${holdMs}ms` }} />}
    </article>
  );
}

function progressOf({ state, card, trouble, delivery = 'saved' }: Outgoing): string | undefined {
  if (state === 'held') return 'about to be sent';
  if (state === 'sending') return 'sending…';
  if (state === 'unsent') return 'not sent yet: no connection';
  if (state === 'refused') return trouble;
  return card.member ? 'the agent has it' : DELIVERY_LABELS[delivery];
}
