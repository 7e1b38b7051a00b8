#!/usr/bin/env bash
# Wires a writer to the gate: draft, check, one revision, check afresh, then publish or escalate.
#
#     WRITER='llm -m some-model' PUBLISH='./publish' write-loop.sh brief.md articles/ponds.md [factdesk's flags]
#
# WRITER reads its task on standard input and prints the draft. PUBLISH is given the draft's path.
set -euo pipefail

brief=$1 draft=$2
shift 2
flags=("$@") notes=$draft.notes

# Sets `verdict` to factdesk's exit code, and leaves the notes, by section, in a file.
check() {
  verdict=0
  factdesk check --ledger ledger.jsonl --format markdown --output "$notes" "${flags[@]}" "$draft" || verdict=$?
}

# The draft is replaced only once the writer has finished.
write() {
  sh -c "$WRITER" > "$draft.new"
  mv "$draft.new" "$draft"
}

write < "$brief"
check
if ((verdict == 1)); then
  printf '%s\n\n' "$(< "$brief")" "Revise this draft:" "$(< "$draft")" "Act on each of these notes:" "$(< "$notes")" | write
  check
fi

case $verdict in
  0) rm "$notes"; sh -c "$PUBLISH \"\$1\"" sh "$draft" ;;
  1) echo "escalate: $draft failed again after its revision; an editor should read $notes" >&2 ;;
  3) echo "incomplete: not all of $draft could be checked; see $notes" >&2 ;;
esac
exit "$verdict"
