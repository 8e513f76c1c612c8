import type { ComponentChildren, VNode } from 'preact';
import { link } from '../state/feed.ts';
import { useStore } from '../state/store.ts';
import { Icon, type IconName } from './icon.tsx';

type HeaderProps = {
  title: string;
  /** One line. An offline notice replaces it when the connection is lost. */
  summary?: ComponentChildren;
  back?: string;
  children?: ComponentChildren;
};

/** Its height never changes, so nothing below it moves. */
export function Header({ title, summary, back, children }: HeaderProps): VNode {
  const isOffline = useStore(link) === 'offline';
  return (
    <header class={back ? 'top inner' : 'top'}>
      {back && (
        <a class="back" href={back} aria-label="Back">
          <Icon name="back" />
        </a>
      )}
      <div>
        <h1>{title}</h1>
        <p role="status">{isOffline ? <b class="offline">Offline. Reconnecting…</b> : summary}</p>
      </div>
      {children}
    </header>
  );
}

type BlankProps = { icon: IconName; title: string; children?: ComponentChildren };

export function Blank({ icon, title, children }: BlankProps): VNode {
  return (
    <div class="blank">
      <Icon name={icon} />
      <h2>{title}</h2>
      <p>{children}</p>
    </div>
  );
}

export function Waiting({ trouble }: { trouble?: string }): VNode {
  return <p class={trouble ? 'trouble' : 'loading'}>{trouble ?? 'Loading…'}</p>;
}
