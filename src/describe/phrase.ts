// This folder says what to show of a card, an item and a session. The dashboard and the page only
// draw it, so they cannot disagree.

/** What a colour means. Each front end chooses the colour. */
export type Tone = 'accent' | 'good' | 'warn' | 'bad' | 'special' | 'faint';

export type Phrase = { text: string; tone?: Tone };

export function phrase(text: string, tone?: Tone): Phrase {
  return { text, tone };
}
