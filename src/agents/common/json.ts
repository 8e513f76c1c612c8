/** Parses another program's JSON. Text that is cut short or is not JSON gives no fields. */
export function fieldsIn<Fields>(json: string): Partial<Fields> {
  try {
    return JSON.parse(json) ?? {};
  } catch {
    return {};
  }
}
