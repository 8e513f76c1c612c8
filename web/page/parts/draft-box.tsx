import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { setDraft, useDraft } from '../state/drafts.ts';
import { Icon } from './icon.tsx';

/** At four bytes a character, this still fits in one request. */
const MOST_CHARACTERS = 16_000;

type Props = { draftKey: string; label: string; takesFocus?: boolean };

/** A text box that grows with its text and never loses it. */
export function DraftBox({ draftKey, label, takesFocus }: Props): VNode {
  const text = useDraft(draftKey);
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    if (takesFocus) box.current?.focus();
  }, [takesFocus, label]);
  useLayoutEffect(() => {
    if (!box.current) return;
    box.current.style.height = '';
    box.current.style.height = `${box.current.scrollHeight}px`;
  }, [text]);
  return (
    <textarea
      ref={box}
      rows={1}
      maxLength={MOST_CHARACTERS}
      aria-label={label}
      placeholder={label}
      value={text}
      onInput={({ currentTarget }) => setDraft(draftKey, currentTarget.value)}
    />
  );
}

export function SendButton({ isOff, send }: { isOff: boolean; send(): void }): VNode {
  return (
    <button type="button" class="send" aria-label="Send" disabled={isOff} onClick={send}>
      <Icon name="send" />
    </button>
  );
}
