#!/bin/bash
# Redraws the README's pictures. Run it from the repository root; the gallery's sheet needs ImageMagick.
set -euo pipefail

federball=${FEDERBALL:-target/release/federball}
scenes=crates/federball-io/scenes
stills=$(mktemp -d)
trap 'rm -r "$stills"' EXIT

"$federball" run $scenes/jellies.toml --seconds 3.2 --fps 50 --every 2 --size 540x342 --out docs/images/ball-pit.gif

tiles=()
while read -r name seconds; do
  "$federball" run "$scenes/$name.toml" --seconds "$seconds" --size 360x270 --out "$stills/$name.png"
  tiles+=(-label "$name" "$stills/$name.png")
done <<'LIST'
ball-pit 2
jellies-3d 0.75
big-pit 3
cloth 4
balloons 3
hourglass 2.8
bridge 4
drum 30
galton-board 17
gas 1.8
force-chains 4
walker 5.6
crates 4
paddle-wheel 4
flag 4
shear-cell 6
soft-car 3.6
pinball 6
pond 4
wet-sand 4
LIST
montage -background '#0e1120' -fill '#d5dbee' -pointsize 15 "${tiles[@]}" -tile 4x -geometry +4+6 -depth 8 -strip \
  docs/images/gallery.png
