/// <reference lib="es2024.string" />
// Turns a file's bytes into text and back without changing one of them.
// A record that was saved as Windows-1252 and then edited by rooms holds both that and UTF-8.
// TextDecoder and iconv-lite read a file as one encoding, and would lose or garble the other.
import { isUtf8 } from 'node:buffer';

export type Encoding = 'utf8' | 'utf8-bom' | 'utf16le' | 'utf16be';
export type Decoded = { text: string; encoding: Encoding };

const BOM = '\ufeff';

/** A byte that is not UTF-8 is carried in the text as a lone surrogate: this plus the byte. */
const ESCAPE_BASE = 0xdc00;
const ESCAPED_BYTE = /[\udc80-\udcff]/gu;
const SEQUENCE_OR_BYTE =
  /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;

/** Windows-1252 from 0x80 to 0x9f, where it differs from Latin-1. */
const WINDOWS_1252 = '€�‚ƒ„…†‡ˆ‰Š‹Œ�Ž��‘’“”•–—˜™š›œ�žŸ';

export function decode(content: Uint8Array): Decoded {
  const bytes = Buffer.isBuffer(content) ? content : Buffer.from(content);
  const mark = bytes.length % 2 === 0 && bytes.length > 0 ? bytes.readUInt16BE() : 0;
  if (mark === 0xfffe) return { text: bytes.toString('utf16le', 2), encoding: 'utf16le' };
  if (mark === 0xfeff) {
    return { text: Buffer.from(bytes).swap16().toString('utf16le', 2), encoding: 'utf16be' };
  }
  const text = isUtf8(bytes) ? bytes.toString() : decodeEscapingInvalid(bytes);
  return text.startsWith(BOM)
    ? { text: text.slice(1), encoding: 'utf8-bom' }
    : { text, encoding: 'utf8' };
}

export function encode({ text, encoding }: Decoded): Buffer {
  if (encoding === 'utf16le') return Buffer.from(BOM + text, 'utf16le');
  if (encoding === 'utf16be') return Buffer.from(BOM + text, 'utf16le').swap16();
  const pieces = (encoding === 'utf8-bom' ? BOM + text : text).split(/([\udc80-\udcff])/u);
  return Buffer.concat(
    pieces.map((piece, index) =>
      index % 2 === 1 ? Buffer.of(piece.charCodeAt(0) - ESCAPE_BASE) : Buffer.from(piece),
    ),
  );
}

/** Shows bytes that are not UTF-8 as what they most likely were: text saved as Windows-1252. */
export function legible(text: string): string {
  if (text.isWellFormed()) return text;
  return text.replace(ESCAPED_BYTE, (escaped) => {
    const byte = escaped.charCodeAt(0) - ESCAPE_BASE;
    return WINDOWS_1252[byte - 0x80] ?? String.fromCharCode(byte);
  });
}

/** The text of a file that is only read, however it was saved. */
export function plainText(content: Uint8Array): string {
  return legible(decode(content).text).replace(/\r\n?/g, '\n');
}

function decodeEscapingInvalid(bytes: Buffer): string {
  return bytes.toString('latin1').replace(SEQUENCE_OR_BYTE, (match) => {
    const sequence = Buffer.from(match, 'latin1');
    if (isUtf8(sequence)) return sequence.toString();
    return String.fromCharCode(...[...sequence].map((byte) => ESCAPE_BASE + byte));
  });
}
