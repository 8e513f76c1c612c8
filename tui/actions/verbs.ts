// The actions that keys call. Only `perform` imports this, so none is loaded for the first frame.

export { answerCard } from '../../src/actions/cards/answer.ts';
export { askBack, stopCall, withdrawCard } from '../../src/actions/cards/discuss.ts';
export { addItem } from '../../src/actions/items/add.ts';
export { dropItem } from '../../src/actions/items/drop.ts';
export { proposeLanding } from '../../src/actions/merging/land.ts';
export { mergeItems } from '../../src/actions/merging/merge.ts';
export { pruneRoom } from '../../src/actions/merging/prune.ts';
export {
  editPullRequest,
  setStandingYes,
  showPullRequests,
} from '../../src/actions/merging/pull-request.ts';
export { readReview } from '../../src/actions/merging/read-review.ts';
export { revertMerge } from '../../src/actions/merging/revert.ts';
export { reviewItem } from '../../src/actions/merging/review.ts';
export {
  acceptReviewed,
  markReview,
  sendReview,
} from '../../src/actions/merging/review-comments.ts';
export { syncRoom } from '../../src/actions/merging/sync.ts';
export { pairPhone, unpairPhones } from '../../src/actions/phone/pair.ts';
export { stopPages } from '../../src/actions/phone/stop.ts';
export {
  closeRoom,
  pauseRoom,
  reopenRoom,
  resumeRoom,
} from '../../src/actions/rooms/close.ts';
export { deleteRoom } from '../../src/actions/rooms/delete.ts';
export { doJob } from '../../src/actions/rooms/do.ts';
export { beginEdit } from '../../src/actions/rooms/editor.ts';
export { markRead } from '../../src/actions/rooms/messages.ts';
export { newRoom } from '../../src/actions/rooms/new.ts';
export { showPath } from '../../src/actions/rooms/path.ts';
export { setFields } from '../../src/actions/rooms/set.ts';
export { tell } from '../../src/actions/rooms/tell.ts';
export { startChat } from '../../src/actions/sessions/chat.ts';
export { interrupt } from '../../src/actions/sessions/interrupt.ts';
export { startLead, wakeLead } from '../../src/actions/sessions/lead.ts';
export { restart } from '../../src/actions/sessions/restart.ts';
export { spawnReady, spawnWorker } from '../../src/actions/sessions/spawn.ts';
export { stopMember } from '../../src/actions/sessions/stop.ts';
export { down, up } from '../../src/actions/sessions/up.ts';
export { attachTo, switchTo } from '../../src/actions/sessions/view.ts';
export { setUpRepo, setupToConfirm } from '../../src/actions/setup/setup.ts';
