import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from './icon.tsx';

type Props = { label: ComponentChildren; startsOpen?: boolean; children: ComponentChildren };

/** Opens in place. What is inside is neither drawn nor fetched until then. */
export function Fold({ label, startsOpen = false, children }: Props): VNode {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <details
      class="fold"
      open={isOpen}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>
        {label}
        <Icon name="next" />
      </summary>
      {isOpen && children}
    </details>
  );
}
