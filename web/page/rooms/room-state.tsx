import type { VNode } from 'preact';
import type { RoomRow } from '../../api/shapes.ts';
import { withSpaces } from '../parts/labels.ts';
import { withoutCommands } from '../state/advice.ts';

/** A paused room that has a card still needs the owner, and then it says both. */
export function RoomState({ room: { status, paused } }: { room: RoomRow }): VNode {
  return (
    <b class={`state ${status}`}>
      {withSpaces(status)}
      {paused && status === 'needs_you' && ' · paused'}
    </b>
  );
}

/** A sentence that quotes the lead's question is left whole. */
export function sentenceOf({ status, action, sentence }: RoomRow): string {
  return status === 'needs_you' && action?.kind === 'wake' ? sentence : withoutCommands(sentence);
}
