// The fragment says what is shown: `#card/<room>/<id>`, `#rooms`, `#room/<room>[/<tab>]` or
// `#record/<room>/<id>`. `#pair=<token>` signs this browser in.
import { post, reasonOf } from './api.ts';
import { connect } from './feed.ts';
import { showToast } from './hooks.ts';
import { reorder } from './inbox-layout.ts';
import { Store } from './store.ts';

export const route = new Store<string[]>([]);

export function startRouting(): void {
  addEventListener('hashchange', () => {
    reorder();
    follow();
  });
  if (!follow()) connect();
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
