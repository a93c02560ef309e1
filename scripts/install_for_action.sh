#!/usr/bin/env bash
# Usage: install_for_action.sh RELEASES_URL REF FOLDER
# Installs the capilint of this checkout into FOLDER/bin. If REF is the tag or the commit of a release
# that has a build for this machine, it is downloaded and checked; otherwise it is built.
set -euo pipefail

ref=$2
mkdir -p "$3"
folder=$(cd "$3" && pwd)
project=$(cd "$(dirname "$0")/.." && pwd)
tag=v$(sed -n 's/^version = "\([^"]*\)".*/\1/p' "$project/Cargo.toml")
release=$1/$tag
cd "$folder"

# Fails if the release has no such file. Any other trouble ends the script, since a build would hide it.
download() {
  local status
  status=$(curl --silent --show-error --location --retry 3 --output "$1" --write-out '%{http_code}' "$release/$1") || exit 1
  case $status in
    200) ;;
    404) return 1 ;;
    *) echo "cannot download $release/$1: HTTP $status" >&2 && exit 1 ;;
  esac
}

is_released() {
  [ -n "$ref" ] && download COMMIT && { [ "$ref" = "$tag" ] || [ "$ref" = "$(cat COMMIT)" ]; }
}

case $(uname -s) in
  Linux) system=unknown-linux ;;
  Darwin) system=apple-darwin ;;
  *) system=pc-windows ;;
esac
platform=$(uname -m | sed s/arm64/aarch64/)-$system

if is_released && download SHA256SUMS && grep -m 1 -- "-$platform.*\.tar\.gz$" SHA256SUMS > archive.sha256; then
  read -r _ archive < archive.sha256
  download "$archive"
  if [ "$system" = apple-darwin ]; then shasum -a 256 -c archive.sha256; else sha256sum -c archive.sha256; fi
  tar -xzf "$archive" --strip-components 1
else
  echo "No release has a build of this revision for $platform, so it is built from source."
  cargo install --locked --path "$project" --root "$folder"
fi
