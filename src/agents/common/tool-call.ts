const TELLING_KEYS = ['command', 'file_path', 'path', 'url', 'pattern', 'query', 'description'];

/** The one argument that says most about a tool call. */
export function gistOf(input: Record<string, unknown>): string {
  return TELLING_KEYS.map((key) => input[key]).find((value) => typeof value === 'string') ?? '';
}
