// What the server did not take. It stays on every screen, with the owner's words, until dismissed.
import type { VNode } from 'preact';
import { blockTaps } from '../state/inbox-layout.ts';
import { forget, type Outgoing, outbox } from '../state/outbox.ts';
import { useStore } from '../state/store.ts';

export function Refusals(): VNode | null {
  const refused = useStore(outbox).filter(({ state }) => state === 'refused');
  if (refused.length === 0) return null;
  return (
    <section class="refusals" aria-label="Not taken">
      {refused.map(refusal)}
    </section>
  );
}

function refusal({ id, card, label, text, trouble }: Outgoing): VNode {
  const dismiss = () => {
    blockTaps();
    forget(id);
  };
  return (
    <div key={id} role="alert">
      <div>
        <b>Not taken: {card.title}</b>
        <p>{trouble}</p>
        {!(text && label.endsWith(text)) && <q>{label}</q>}
        {text && <q>{text}</q>}
      </div>
      <button type="button" class="pill" onClick={dismiss}>
        Dismiss
      </button>
    </div>
  );
}
