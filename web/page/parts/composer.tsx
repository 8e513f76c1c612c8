import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { plural } from '../../../src/base/text.ts';
import { excessOf, setDraft, useDraft } from '../state/drafts.ts';
import { Icon } from './icon.tsx';

type Props = {
  draftKey: string;
  /** What the text is for. It stays in view while there is text. */
  label: string;
  takesFocus?: boolean;
  onFocus?(): void;
  /** Left out when the text goes with another button. */
  send?(text: string): void;
  isOff?: boolean;
};

/** A text box that grows with its text and never loses or cuts it. */
export function Composer({ draftKey, label, takesFocus, onFocus, send, isOff }: Props): VNode {
  const text = useDraft(draftKey);
  const excess = excessOf(text);
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    if (takesFocus) box.current?.focus();
  }, [takesFocus]);
  useLayoutEffect(() => {
    if (!box.current) return;
    box.current.style.height = '';
    box.current.style.height = `${box.current.scrollHeight}px`;
  }, [text]);
  return (
    <div class="composer">
      {text !== '' && <small aria-hidden="true">{label}</small>}
      <textarea
        ref={box}
        rows={1}
        aria-label={label}
        placeholder={label}
        value={text}
        onFocus={onFocus}
        onInput={({ currentTarget }) => setDraft(draftKey, currentTarget.value)}
      />
      {send && (
        <button
          type="button"
          class="send"
          aria-label="Send"
          disabled={isOff || excess > 0 || !text.trim()}
          onClick={() => send(text.trim())}
        >
          <Icon name="send" />
        </button>
      )}
      {excess > 0 && (
        <small class="tone-bad" role="alert">
          Too long to send. Cut {plural(excess, 'character')}.
        </small>
      )}
    </div>
  );
}
