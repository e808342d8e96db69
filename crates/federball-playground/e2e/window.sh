#!/usr/bin/env bash
# Drives the desktop window: pours balls, saves them, and has a changed file reloaded.
# Usage: xvfb-run window.sh PATH_OF_FEDERBALL
set -euo pipefail

federball=$(realpath "$1")
folder=$(mktemp -d)
cd "$folder"
export XDG_RUNTIME_DIR="${XDG_RUNTIME_DIR:-$folder}"
write_scene() { printf 'title = "%s"\n[[container]]\nmin = [0, 0]\nmax = [4, 4]\n' "$1" >scene.toml; }

# Repeats a command until it succeeds, for a minute at most.
eventually() {
  local deadline=$((SECONDS + 60))
  until "$@"; do
    if ((SECONDS > deadline)) || ! kill -0 "$player"; then
      echo "window.sh: waited in vain for: $*" >&2
      exit 1
    fi
    sleep 0.3
  done
}

shows_colours() {
  local share
  share=$(import -window "$window" -crop 500x500+250+150 png:- |
    convert - -colorspace HCL -channel G -separate -threshold 35% -format '%[fx:int(1000*mean)]' info:)
  ((share >= 3))
}

write_scene First
"$federball" play scene.toml &
player=$!
trap 'kill "$player" 2>/dev/null; rm -rf "$folder"' EXIT

window=$(eventually xdotool search --onlyvisible --name '^First - Federball$')
xdotool windowfocus --sync "$window" mousemove --window "$window" 500 250 key p mousedown 1
eventually shows_colours
xdotool mouseup 1 key ctrl+s
press_enter_to_save() { xdotool key Return && [ -f my-first.toml ]; }
eventually press_enter_to_save
grep -q '^\[\[ball\]\]' my-first.toml
"$federball" check my-first.toml

write_scene Second
eventually xdotool search --name '^Second - Federball$' >/dev/null
echo "The window poured, saved and reloaded."
