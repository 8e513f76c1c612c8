// Stands in for Ink's own sanitiser. `span` has cleaned every piece of text before Ink sees it.
export default function sanitize(text: string): string {
  return text;
}
