// The actions that keys call. Only `perform` imports this, so none is loaded for the first frame.
export { pairPhone, unpairPhones } from '../../src/actions/phone/pair.ts';
export { stopPages } from '../../src/actions/phone/stop.ts';
export { addItem } from '../../src/actions/record/add-item.ts';
export { answerCard } from '../../src/actions/record/answer.ts';
export { askBack, stopCall, withdrawCard } from '../../src/actions/record/card-talk.ts';
export { beginEdit } from '../../src/actions/record/editor.ts';
export { newRoom } from '../../src/actions/record/new-room.ts';
export {
  closeRoom,
  dropItem,
  pauseRoom,
  reopenRoom,
  resumeRoom,
} from '../../src/actions/record/room-life.ts';
export { setFields } from '../../src/actions/record/set-fields.ts';
export { tell } from '../../src/actions/record/tell.ts';
export { interrupt } from '../../src/actions/sessions/interrupt.ts';
export { startLead, wakeLead } from '../../src/actions/sessions/lead.ts';
export { restart } from '../../src/actions/sessions/restart.ts';
export { spawnReady, spawnWorker } from '../../src/actions/sessions/spawn.ts';
export { stopMember } from '../../src/actions/sessions/stop.ts';
export { down, up } from '../../src/actions/sessions/up.ts';
export { attachTo, switchTo } from '../../src/actions/sessions/view.ts';
export { showChanges } from '../../src/actions/teams/diff.ts';
export { proposeLanding } from '../../src/actions/teams/land.ts';
export { mergeItems } from '../../src/actions/teams/merge.ts';
export { pruneRoom } from '../../src/actions/teams/prune.ts';
export { revertMerge } from '../../src/actions/teams/revert.ts';
export { reviewItem } from '../../src/actions/teams/review.ts';
export { syncRoom } from '../../src/actions/teams/sync.ts';
