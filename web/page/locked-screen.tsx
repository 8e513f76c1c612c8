import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from './parts/icon.tsx';
import { pair } from './state/route.ts';

export function LockedScreen(): VNode {
  const [link, setLink] = useState('');
  const submit = (event: Event) => {
    event.preventDefault();
    void pair(link);
  };
  return (
    <main class="locked">
      <div class="blank">
        <Icon name="lock" />
        <h1>Pair this device</h1>
        <p>
          On the machine that runs rooms, press <code>P</code> in the dashboard or run{' '}
          <code>rooms serve --pair</code>. Then scan the code.
        </p>
        <p>
          Over Tailscale, you can list your login in <code>ROOMS_USERS</code> instead.
        </p>
      </div>
      <form class="composer" onSubmit={submit}>
        <input
          aria-label="Pairing link"
          placeholder="Or paste a pairing link"
          autocomplete="off"
          value={link}
          onInput={({ currentTarget }) => setLink(currentTarget.value)}
        />
        <button type="submit" class="send" aria-label="Pair" disabled={!link.trim()}>
          <Icon name="send" />
        </button>
      </form>
    </main>
  );
}
