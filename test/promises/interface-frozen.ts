// Reads what the first release offered, and says what of it is missing today.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export function frozenPath(name: string) {
  return fileURLToPath(new URL(`../fixtures/release-1/interface/${name}`, import.meta.url));
}

export function frozen<Data>(name: string): Data {
  return JSON.parse(readFileSync(frozenPath(name), 'utf8'));
}

/** Paths such as `.cards[].id`, by their type. The whole value is `.`. */
export type Fields = Record<string, string[]>;

/** `code` is an exit code, an HTTP status, or 1 for a tool's error. */
export type Reply = { code: number | null; fields: Fields };

function typeOf(value: unknown) {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : typeof value;
}

export function fieldsOf(value: unknown, path = '', found: Fields = {}): Fields {
  if (value === undefined) return found;
  const type = typeOf(value);
  found[type] = [...new Set(found[type]).add(path || '.')];
  if (Array.isArray(value)) for (const entry of value) fieldsOf(entry, `${path}[]`, found);
  else if (type === 'object') {
    for (const [key, inner] of Object.entries(value as object))
      fieldsOf(inner, `${path}.${key}`, found);
  }
  return found;
}

/** A field that was null need only be there. */
function lostFields(then: Fields, now: Fields) {
  return Object.entries(then).flatMap(([type, paths]) => {
    const kept = type === 'null' ? Object.values(now).flat() : (now[type] ?? []);
    return paths.filter((path) => !kept.includes(path)).map((path) => `no ${type} at ${path}`);
  });
}

export function lostReplies(then: Record<string, Reply>, now: Record<string, Reply>) {
  return Object.entries(then).flatMap(([request, { code, fields }]) => {
    const reply = now[request];
    if (!reply) return `${request}: no longer asked`;
    if (reply.code !== code) return `${request}: ${reply.code} in place of ${code}`;
    return lostFields(fields, reply.fields).map((loss) => `${request}: ${loss}`);
  });
}

export type Schema = {
  type?: string | string[];
  enum?: unknown[];
  anyOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
};

/** The ways in which `now` refuses an input that `then` took. */
export function lostInputs(then: Schema, now: Schema | undefined, path: string): string[] {
  if (!now) return [`${path} is gone`];
  if (then.anyOf) return then.anyOf.flatMap((choice) => lostInputs(choice, now, path));
  if (now.anyOf) {
    const fits = now.anyOf.some((choice) => lostInputs(then, choice, path).length === 0);
    return fits ? [] : [`${path} takes no ${then.type}`];
  }
  const takes = (type?: string) =>
    !now.type ||
    [now.type].flat().some((it) => it === type || `${type} ${it}` === 'integer number');
  const values = now.enum ? (then.enum ?? ['free value']) : [];
  return [
    ...[then.type].flat().flatMap((type) => (takes(type) ? [] : `${path} takes no ${type}`)),
    ...values.flatMap((value) => (now.enum?.includes(value) ? [] : `${path} takes no ${value}`)),
    ...(now.required ?? []).flatMap((name) =>
      then.required?.includes(name) ? [] : `${path}.${name} is newly required`,
    ),
    ...(then.items ? lostInputs(then.items, now.items ?? then.items, `${path}[]`) : []),
    ...Object.entries(then.properties ?? {}).flatMap(([name, inner]) =>
      lostInputs(inner, now.properties?.[name], `${path}.${name}`),
    ),
  ];
}
