#!/bin/sh
# Every hook comes through here. It starts Node only when there is something to do, and it never
# fails. src/sessions/conversation.ts describes the files that it looks at.
#
# A sender appends a byte to the bell of each member that should hear. Claude Code watches that
# file, so no process of ours waits beside an idle agent.
#
#   start       registers the conversation's bell, and briefs a member
#   prompt      records an answer typed in chat
#   tools       delivers or confirms messages, and starts the sweeper
#   stop        does the same, posts a reply, runs the gate, and reminds a worker to report
#   bell        wakes an idle member
#   permission  raises a card, and waits for the answer
#   the rest    refuse text that would pass for an answer, and note a limit or an exit
event=$1
rooms=${0%/*}/../bin/rooms
state=${CLAUDE_ROOMS_STATE:-${CLAUDE_ROOMS_HOME:-$HOME/rooms}/.state}
case $state in '~'/*) state=$HOME${state#?} ;; esac
here=$state/conversations/$CLAUDE_CODE_SESSION_ID
bell=${ROOMS_BELL:-$here/bell}
exec 3>&2 2>/dev/null

# The input is read to its end even when it is not needed, so that the agent's write succeeds.
finish() {
  cat >/dev/null
  exit 0
}

# Only a run that succeeds may speak to the agent.
run() {
  output=$(sh "$rooms" hook "$event") && [ -n "$output" ] || finish
  if [ "$event" = bell ]; then
    printf '%s\n' "$output" >&3
    exit 2
  fi
  printf '%s\n' "$output"
  exit 0
}

# This waits, and the agent ends the wait with a signal, which has to be passed on.
ask_owner() {
  exec 4<&0
  sh "$rooms" hook permission <&4 &
  trap 'kill "$!"' TERM
  wait
  exit 0
}

is_member() { [ -f "$here/member" ]; }
has_work() { [ -s "$bell" ] || [ -f "$here/attend" ]; }

# An agent's command may run in a sandbox, so it leaves the starting of the sweeper to a hook.
wants_sweeper() { [ -s "$state/sweep/wanted" ] && is_member; }

if [ "$event" = start ]; then
  # A bell that was rung before the agent began to watch it has to be rung again.
  for pause in 1 2 4; do
    sleep "$pause"
    [ -s "$bell" ] && printf . >>"$bell"
  done </dev/null >/dev/null 3>&- &
  run
fi

# On a machine with no home of its own, only the host knows what there is to do.
if [ -n "$ROOMS_REMOTE" ] || [ -z "$CLAUDE_CODE_SESSION_ID" ]; then
  [ "$event" = permission ] && ask_owner
  run
fi

# A session that rooms started has lost its state folder, and Node makes it a member again.
if [ -n "$ROOMS_LAUNCH" ] && [ ! -d "$here" ] && [ "$event" != end ]; then
  [ "$event" = permission ] && ask_owner
  run
fi

case $event in
  prompt)
    input=$(cat)
    case $input in
      # It may be an answer to a card, such as "D05 b".
      *'"prompt":"'[ADPadp][0-9]* | *'"prompt": "'[ADPadp][0-9]*)
        is_member && printf '%s' "$input" | run
        ;;
    esac
    echo busy >"$here/turn"
    ;;
  tools) { has_work || wants_sweeper; } && run ;;
  stop)
    { has_work || wants_sweeper || [ -f "$here/reports" ]; } && run
    echo idle >"$here/turn"
    ;;
  bell) [ -s "$bell" ] && run ;;
  permission) is_member && ask_owner ;;
  end)
    is_member && run
    rm -rf "$here"
    ;;
  *) is_member && run ;;
esac
finish
