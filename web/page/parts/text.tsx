// A record's words. They reach the DOM only as text nodes.
import { h, type VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Phrase } from '../../../src/describe/phrase.ts';
import type { Markup } from '../../api/markup.ts';
import type { DocumentReply } from '../../api/shapes.ts';
import { showToast, useFetched } from '../state/hooks.ts';
import { Waiting } from './screen.tsx';

const HIDDEN = /[^\P{Cc}\n\t]|[\u200b\u202a-\u202e\u2066-\u2069]/gu;

/** Spells out characters that would hide or reorder part of a command or a diff. */
export function visible(text: string): string {
  return text.replace(HIDDEN, (found) => `‹U+${found.charCodeAt(0).toString(16).toUpperCase()}›`);
}

/** Alternating pieces of plain text and backticked code. */
export function codeParts(text: string): string[] {
  return text.split(/`([^`\n]+)`/);
}

export function Words({ text }: { text: string }): VNode {
  return (
    <>
      {codeParts(text).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}
    </>
  );
}

export function Toned({ phrase: { text, tone } }: { phrase: Phrase }): VNode {
  return <span class={tone && `tone-${tone}`}>{text}</span>;
}

export function Command({ text }: { text: string }): VNode {
  const [isCopied, setCopied] = useState(false);
  async function copy({ currentTarget }: { currentTarget: HTMLElement }) {
    getSelection()?.selectAllChildren(currentTarget.previousElementSibling as Element);
    // The clipboard API needs https, which a page on the local network lacks.
    const isDone = await Promise.resolve(navigator.clipboard)
      .then((clipboard) => clipboard.writeText(visible(text)))
      .then(
        () => true,
        () => document.execCommand('copy'),
      );
    if (!isDone) return showToast('It is selected. Copy it from the menu.');
    getSelection()?.removeAllRanges();
    setCopied(true);
    setTimeout(setCopied, 2000, false);
  }
  return (
    <div class="command">
      <code>{visible(text)}</code>
      <button type="button" aria-label={`Copy ${text}`} onClick={copy}>
        {isCopied ? 'Copied' : 'Copy'}
      </button>
    </div>
  );
}

export function Prose({ markup }: { markup: Markup[] }): VNode {
  return <div class="prose">{markup.map(draw)}</div>;
}

export function RecordProse({ room, id }: { room: string; id: string }): VNode {
  const { reply, trouble } = useFetched<DocumentReply>(`cards/${room}/${id}/document`);
  return reply ? <Prose markup={reply.body} /> : <Waiting trouble={trouble} />;
}

function draw(node: Markup): VNode | string {
  return typeof node === 'string'
    ? node
    : h(node.tag, { start: node.start } as object, ...node.children.map(draw));
}
