// The fragment says what is shown: `#card/<room>/<id>`, `#rooms`, `#job`, `#room/<room>[/<tab>]`
// or `#record/<room>/<id>`. `#pair=<token>` signs this browser in.
import { post, reasonOf } from './api.ts';
import { connect } from './feed.ts';
import { showToast } from './hooks.ts';
import { reorder } from './inbox-layout.ts';
import { Store } from './store.ts';

export const route = new Store<string[]>([]);

/** How far each of the rooms' screens was scrolled when it was left. */
const places = new Map<string, number>();

export function startRouting(): void {
  addEventListener('hashchange', () => {
    places.set(placeKey(), document.querySelector('main')?.scrollTop ?? 0);
    reorder();
    follow();
  });
  if (!follow()) connect();
}

/** The inbox is put in a new order on return, and messages open at their end. */
export function returnToPlace(): void {
  const [screen, , tab] = route.value;
  if (screen !== 'rooms' && (screen !== 'room' || tab === 'messages')) return;
  document.querySelector('main')?.scrollTo({ top: places.get(placeKey()) ?? 0 });
}

function placeKey(): string {
  return route.value.filter(Boolean).join('/');
}

/** @param link A pairing link, or only its token. */
export async function pair(link: string): Promise<void> {
  const token = link.trim().split('#pair=').at(-1);
  showToast(await post('pair', { token }).then(() => 'This device is paired.', reasonOf));
  connect();
}

/** True when the fragment was a pairing token. */
function follow(): boolean {
  const { hash, pathname } = location;
  const isPairing = hash.startsWith('#pair=');
  if (isPairing) {
    history.replaceState(null, '', location.origin + pathname);
    void pair(hash);
  }
  route.value = isPairing ? [] : hash.slice(1).split('/').map(encodeURIComponent);
  return isPairing;
}
