export const MINUTE: number = 60_000;
export const HOUR: number = 60 * MINUTE;
export const DAY: number = 24 * HOUR;

/** How records write a time: `2026-03-02T14:05Z`. */
export function stamp(time: Date): string {
  return `${time.toISOString().slice(0, 16)}Z`;
}

/** The UTC time of day: `14:05`. */
export function clock(time: Date): string {
  return time.toISOString().slice(11, 16);
}

const TIME =
  /^(\d{4}-\d\d-\d\d)(?:[T ] ?(\d\d?):(\d\d)(:\d\d(?:\.\d+)?)? ?(?:Z|UTC|([+-]\d\d)(?::?(\d\d))?)?)?$/i;

/** Reads a time as people write it. One with no zone is UTC, like every time in a record. */
export function parseTime(text: string): Date | undefined {
  const match = TIME.exec(text.trim());
  if (!match) return undefined;
  const [, day, hour = '0', minute = '00', seconds = ':00', zoneHour, zoneMinute = '00'] = match;
  const zone = zoneHour ? `${zoneHour}:${zoneMinute}` : 'Z';
  const time = new Date(`${day}T${hour.padStart(2, '0')}:${minute}${seconds}${zone}`);
  return Number.isNaN(time.getTime()) ? undefined : time;
}

/** Takes a time off the front of a text. The time itself may hold spaces. */
export function splitTime(text: string): { at?: Date; rest: string } {
  const words = text.split(' ');
  for (const count of [3, 2, 1]) {
    const at = parseTime(words.slice(0, count).join(' '));
    if (at) return { at, rest: words.slice(count).join(' ') };
  }
  return { rest: text };
}

const UNITS: Record<string, number> = { s: 1000, m: MINUTE, h: HOUR, d: DAY };
const AMOUNT =
  /(\d*\.?\d+) ?(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?) ?/gy;

/** Milliseconds in `90m`, `1,5h` or `1h 30m`. A bare number counts in `unit`. */
export function parseDuration(text: string, unit: number): number | undefined {
  if (text === '' || text.length > 40) return undefined;
  const plain = text.trim().toLowerCase().replace(',', '.');
  if (/^\d*\.?\d+$/.test(plain)) return Number(plain) * unit;
  const parts = [...plain.matchAll(AMOUNT)];
  if (parts.length === 0 || parts.map(([part]) => part).join('') !== plain) return undefined;
  return parts.reduce(
    (sum, [, amount, name = '']) => sum + Number(amount) * (UNITS[name.charAt(0)] ?? 0),
    0,
  );
}

/** A length of time at a glance: `41m`, `2h 5m`, `3d`. */
export function span(milliseconds: number): string {
  const minutes = Math.max(0, Math.round(milliseconds / MINUTE));
  const hours = Math.floor(minutes / 60);
  if (hours === 0) return `${minutes}m`;
  if (hours >= 48) return `${Math.floor(hours / 24)}d`;
  return hours >= 10 || minutes % 60 === 0 ? `${hours}h` : `${hours}h ${minutes % 60}m`;
}
