#!/bin/sh
# The hooks of every program that does not load the plugin: hook.sh <client> <event> [user]. Like
# ../hooks/hook.sh, it starts Node only when there is something to do, and it never fails.
# Cursor differs in three ways: it wants JSON from every hook, it names a conversation by another
# key, and rooms never starts it with hooks of its own.
client=$1
event=$2
exec 2>/dev/null
input=$(cat)

finish() {
  [ "$client" = cursor ] && echo '{}'
  exit 0
}

if [ -n "$3" ]; then
  # This hook is in the user's settings, and a session that rooms started has its own.
  [ -n "$ROOMS_LAUNCH" ] && [ "$client" != cursor ] && finish
  # Earlier versions put the path of Node here.
  case $3 in /*) export ROOMS_NODE="$3" ;; esac
fi
rooms=${0%/*}/../bin/rooms
# The variable from which our hooks take the agent's process.
export CLAUDE_PID=$PPID

run() {
  output=$(printf '%s' "$input" | sh "$rooms" hook "$client-$event") && [ -n "$output" ] || finish
  printf '%s\n' "$output"
  exit 0
}

# It waits for the owner, and the agent ends the wait with a signal to this very process.
[ "$event" = permission ] && exec sh "$rooms" hook "$client-$event" <<END
$input
END

[ "$client" = cursor ] && key=conversation_id || key=session_id
id=$(printf '%s' "$input" | grep -o "\"$key\": *\"[A-Za-z0-9][A-Za-z0-9_.-]*\"" | cut -d'"' -f4)
state=${CLAUDE_ROOMS_STATE:-${CLAUDE_ROOMS_HOME:-$HOME/rooms}/.state}
case $state in '~'/*) state=$HOME${state#?} ;; esac
here=$state/conversations/$id

# A tool's input may hold the same key, so anything but one plain id is left to Node.
case $id in '' | *[!A-Za-z0-9_.-]*) run ;; esac
{ [ "$event" = start ] || [ -n "$ROOMS_REMOTE" ]; } && run

if [ ! -f "$here/member" ]; then
  # A session that rooms started has lost its state folder.
  [ -n "$ROOMS_LAUNCH" ] && [ ! -d "$here" ] && run
  [ "$event" = end ] && rm -rf "$here"
  [ -f "$here/notice" ] && run
  finish
fi
[ "$event" != tools ] || [ -s "$here/bell" ] || [ -f "$here/attend" ] || [ -s "$state/sweep/wanted" ] || finish
run
