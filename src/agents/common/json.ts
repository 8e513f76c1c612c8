// What the adapters of Claude Code and Codex have in common.
import { resolve } from 'node:path';

/** A path is made whole, since the program starts in another folder. A bare name is left to PATH. */
export function programNamed(name: string): string {
  return name.includes('/') ? resolve(name) : name;
}

/** Another program's JSON. What is torn or of an unknown kind reads as having no fields. */
export function fieldsIn<Fields>(json: string): Partial<Fields> {
  try {
    return JSON.parse(json) ?? {};
  } catch {
    return {};
  }
}
