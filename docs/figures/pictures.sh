#!/usr/bin/env bash
# Remakes page.png, tree.svg and game-map.svg. Needs Chromium and Graphviz.
set -euo pipefail
# shellcheck source=cmake/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../cmake/setup.sh"

for tool in chromium dot; do
  has $tool || { say "install chromium and graphviz, and try again" && exit 2; }
done
for program in wend-solve wend-jumble example-game_map; do build_target $program; done
PATH=$build/bin:$PATH
figures=$root/docs/figures
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

wend-solve "1 2 3/4 6 8/7 0 5" --strategy bfs --tree tree.dot --tree-levels 3 >/dev/null
dot -Tsvg tree.dot -o "$figures/tree.svg"
example-game_map "$root/examples/problems/rooms.map" 3 9 45 3 >"$figures/game-map.svg"

cp "$root/examples/boards/15-puzzle.txt" .
wend-jumble --size 100 --seed 1 >100x100.txt
wend-solve 15-puzzle.txt --html small.html >/dev/null
wend-solve 100x100.txt --html large.html >/dev/null
cat >both.html <<'HTML'
<body style="margin: 0; display: flex; background: #14171f">
<iframe src="small.html#move=34" style="flex: 1; height: 100vh; border: 0"></iframe>
<iframe src="large.html#move=700000" style="flex: 1; height: 100vh; border: 0"></iframe>
HTML

options=(--headless --disable-gpu --no-first-run --disable-background-networking
  --disable-component-update '--host-resolver-rules=MAP * ~NOTFOUND' --user-data-dir=profile)
[[ $(id -u) != 0 ]] || options+=(--no-sandbox)
chromium "${options[@]}" --window-size=1200,700 --screenshot="$figures/page.png" \
  "file://$scratch/both.html" 2>/dev/null
