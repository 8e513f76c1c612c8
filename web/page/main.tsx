import { render } from 'preact';
import { App } from './app.tsx';
import { urlOf } from './state/api.ts';
import { inbox, startFeed } from './state/feed.ts';
import { startInboxLayout } from './state/inbox-layout.ts';
import { startOutbox } from './state/outbox.ts';
import { startRouting } from './state/route.ts';

/** Added here because only the browser knows the page's folder when a proxy is in front. */
const LINKS = {
  manifest: 'manifest.webmanifest',
  icon: 'icon.svg',
  'apple-touch-icon': 'icon.png',
};

for (const [rel, file] of Object.entries(LINKS)) {
  document.head.append(Object.assign(document.createElement('link'), { rel, href: urlOf(file) }));
}

inbox.subscribe(() => {
  const count = inbox.value?.count ?? 0;
  document.title = count > 0 ? `(${count}) Rooms` : 'Rooms';
  navigator.setAppBadge?.(count).catch(() => {});
});

startOutbox();
startInboxLayout();
startFeed();
startRouting();
render(<App />, document.body);
