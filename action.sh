#!/usr/bin/env bash
# The body of the GitHub Action. Its inputs arrive as variables, never as script text.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# Tracked drafts that .gitignore would hide from the walk are named one by one.
mapfile -t folders < <(grep . <<< "$PATHS")
mapfile -t -d '' hidden < <(git ls-files -z --cached --ignored --exclude-standard -- "${folders[@]}" | grep -ziE '\.(mdx?|markdown|docx)$')
paths=("${folders[@]}" "${hidden[@]}")
read -ra arguments <<< "${ARGUMENTS:-}"

if [[ -n ${BASE:-} ]]; then
  git cat-file -e "$BASE^{commit}" 2>/dev/null || git fetch --quiet --depth=1 origin "$BASE"
  mkdir "$work/base"
  GIT_INDEX_FILE="$work/index" git --work-tree="$work/base" checkout --quiet "$BASE" -- .
fi

# A pull request must not be able to loosen its own gate.
if [[ -n ${BASE:-} && ${RULES_FROM:-base} != head ]]; then
  arguments+=(--rules-from "$work/base")
  [[ -n ${BASELINE:-} && -f $work/base/$BASELINE ]] && arguments+=(--baseline "$work/base/$BASELINE")
elif [[ -n ${BASELINE:-} ]]; then
  arguments+=(--baseline "$BASELINE")
fi

# The drafts are checked once, and the gate shows that report in each format.
status=0
factdesk check "${arguments[@]}" --format json --output "$work/report.json" -- "${paths[@]}" || status=$?
[[ -f $work/report.json ]] || exit "$status"
show() { factdesk gate "${arguments[@]}" "$@" "$work/report.json" || [[ $? == "$status" ]]; }
show --format github
[[ -z ${SARIF:-} ]] || show --format sarif --output "$SARIF"

if [[ -n ${BASE:-} ]]; then
  factdesk changes "$work/base" >> "$GITHUB_STEP_SUMMARY"
fi
show --format markdown --output "$work/summary.md"
# GitHub drops a summary of more than 1 MiB.
head -c 900000 "$work/summary.md" >> "$GITHUB_STEP_SUMMARY"
exit "$status"
