#!/usr/bin/env bash
# Redraws the icons of Windows and macOS from periapse.svg. Debian has the tools in librsvg2-bin, icoutils and icnsutils.
set -euo pipefail
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

for side in 16 32 48 128 256 512; do
  rsvg-convert --width "$side" --height "$side" periapse.svg --output "$work/$side.png"
done
# The largest is stored as a PNG, which is far smaller than a bitmap.
icotool --create --output ../../crates/app/windows/periapse.ico "$work"/{16,32,48}.png --raw "$work/256.png"
png2icns periapse.icns "$work"/{16,32,128,256,512}.png
