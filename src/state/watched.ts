// Which parts of the state folder the dashboard, the page and the sweeper watch.

/** Folders of a room's state that change often and show nowhere. */
const UNWATCHED = new Set(['scratch', 'replies', 'index']);

/** Takes a folder's path inside the state folder, split at its slashes. */
export function showsInSnapshot([top, , folder = '', ...deeper]: string[]): boolean {
  return top === 'rooms' && !UNWATCHED.has(folder) && deeper.length < 2;
}
