import type { VNode } from 'preact';
import type { DiffFile, DiffReply } from '../../api/shapes.ts';
import { Fold } from '../parts/fold.tsx';
import { Waiting } from '../parts/screen.tsx';
import { visible } from '../parts/text.tsx';
import { useFetched } from '../state/hooks.ts';

/** A diff this small is shown with every file open. */
const SMALL_DIFF_LINES = 80;
const LINE_CLASSES: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'hunk' };

export function Diff({ room, id }: { room: string; id: string }): VNode {
  const { reply, trouble } = useFetched<DiffReply>(`cards/${room}/${id}/diff`);
  if (!reply) return <Waiting trouble={trouble} />;
  const isSmall = reply.added + reply.removed <= SMALL_DIFF_LINES;
  return (
    <div class="diff">
      {reply.files.map((file) => (
        <Fold key={file.path} label={fileLabel(file)} startsOpen={isSmall}>
          <Patch file={file} />
        </Fold>
      ))}
      {reply.truncated && <p class="hint">Some of it is too long to show on a phone.</p>}
    </div>
  );
}

function fileLabel({ path, from, change, binary, added, removed }: DiffFile): VNode {
  return (
    <>
      <span>
        {change && change !== 'changed' && <b class={`change-${change}`}>{change} </b>}
        {from && `${visible(from)} → `}
        {visible(path)}
      </span>
      {binary && <small>binary</small>}
      {added > 0 && <ins>+{added}</ins>}
      {removed > 0 && <del>−{removed}</del>}
    </>
  );
}

function Patch({ file: { patch, binary, change = 'changed' } }: { file: DiffFile }): VNode {
  if (patch) return <PatchLines patch={patch} />;
  return <p class="hint">{binary ? `A binary file was ${change}.` : 'Too long to show here.'}</p>;
}

export function PatchLines({ patch }: { patch: string }): VNode {
  return (
    <pre>
      {patch.split(/\r?\n/).map((line, index) => (
        <span key={index} class={LINE_CLASSES[line.charAt(0)]}>
          {visible(line) || ' '}
        </span>
      ))}
    </pre>
  );
}
