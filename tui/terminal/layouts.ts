// A terminal reports the letter that was typed, and not the key that typed it.

const CYRILLIC = 'йцукенгшщзхъфывапролдячсмитьЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬіІїў';
const LATIN = 'qwertyuiop[]asdfghjklzxcvbnmQWERTYUIOPASDFGHJKLZXCVBNMsS]o';

/** What the same key types on a Latin layout, for the Russian, Ukrainian and Belarusian ones. */
export function latinKeyAt(letter: string): string | undefined {
  return letter.length === 1 ? LATIN[CYRILLIC.indexOf(letter)] : undefined;
}

export function isOtherScript(key: string): boolean {
  return /^(?!\p{Script=Latin})\p{L}$/u.test(key);
}

export function switchLayout(letter: string): string {
  return `that key typed ${letter}. Switch to a Latin layout, then press again.`;
}
