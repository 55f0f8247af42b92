# shellcheck shell=bash
# What the scripts in this folder share.

step() {
  printf '\n== %s (%d s in)\n' "$1" "$SECONDS"
}

fail() {
  echo "error: $*" >&2
  exit 1
}

# Installs those of these Debian packages that are missing. On another system, install their like by hand.
need_packages() {
  command -v apt-get > /dev/null || return 0
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2> /dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -q
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -q --no-install-recommends "${missing[@]}"
}

# An X server with no screen, and the libraries that the window loads.
need_window() {
  need_packages xvfb xauth libgl1 libgl1-mesa-dri libegl1 libxcursor1 libxi6 libxkbcommon-x11-0 libx11-xcb1
}
