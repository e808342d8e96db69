#!/usr/bin/env bash
# Drives the desktop window: pours balls, saves them, and has a changed file reloaded and run on the GPU.
# Usage: xvfb-run window.sh PATH_OF_FEDERBALL
set -euo pipefail

federball=$(realpath "$1")
folder=$(mktemp -d)
cd "$folder"
export XDG_RUNTIME_DIR="${XDG_RUNTIME_DIR:-$folder}"
write_scene() { printf '%s\n' "title = \"$1\"" '[[container]]' 'min = [0, 0]' 'max = [4, 4]' "${@:2}" >scene.toml; }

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

# Whether some thousandths of a part of the window are strongly coloured.
shows_colours() {
  local part=$1 least=$2 share
  share=$(import -window "$window" -crop "$part" png:- |
    convert - -colorspace HCL -channel G -separate +channel -threshold 35% -format '%[fx:int(1000*mean)]' info:)
  ((share >= least))
}
gpu_button=60x24+350+12

write_scene First
"$federball" play scene.toml &
player=$!
trap 'kill "$player" 2>/dev/null; rm -rf "$folder"' EXIT

window=$(eventually xdotool search --onlyvisible --name '^First - Federball$')
xdotool windowfocus --sync "$window" mousemove --window "$window" 500 250 key p mousedown 1
eventually shows_colours 500x500+250+150 3
xdotool mouseup 1 key ctrl+s
press_enter_to_save() { xdotool key Return && [ -f my-first.toml ]; }
eventually press_enter_to_save
grep -q '^\[\[ball\]\]' my-first.toml
"$federball" check my-first.toml

choose_gpu() { xdotool mousemove --window "$window" 1118 546 click 1 && shows_colours "$gpu_button" 500; }
eventually choose_gpu
write_scene Second '[[ball]]' 'position = [2, 3.4]' 'radius = 0.5' 'velocity = [0, -15]' '[material]' 'restitution = 0'
eventually xdotool search --name '^Second - Federball$' >/dev/null
eventually shows_colours 40x40+495+620 900
shows_colours "$gpu_button" 500

kill "$player"
write_scene Third
"$federball" play scene.toml --backend gpu &
player=$!
window=$(eventually xdotool search --onlyvisible --name '^Third - Federball$')
eventually shows_colours "$gpu_button" 500
echo "The window poured, saved, reloaded and used the GPU."
