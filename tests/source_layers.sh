#!/usr/bin/env bash
# Which folders of src may include which, and what only one of them may know.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/support/tap.sh"
root=$(realpath "$(dirname "$0")/..")

run grep --recursive --exclude-dir={cli,mpi} --extended-regexp '"[^"]*--[a-z]' "$root/src" --include='*.c'
check "no message of the library names a flag of the program" gave 1 '' ''

run grep --recursive --exclude-dir={platform,mpi} --extended-regexp \
  '#include <(sys/|(unistd|fcntl|glob|poll|dlfcn|iconv|signal|windows|io)\.h)|_WIN32|__linux__|\<fopen\(' "$root/src"
check 'only src/platform knows the operating system' gave 1 '' ''

# Each line has a folder, and a pattern for the headers that it may include beside its own.
layers='platform platform/
core platform/
parallel platform/|core/
engines platform/|core/|parallel/
engines/backtrack platform/|core/|parallel/
engines/join platform/|core/|parallel/
engines/monte_carlo platform/|core/|parallel/|engines/backtrack/
boards platform/|core/
journal platform/|core/|parallel/(plan|crew).h
api platform/|core/|parallel/|boards/|journal/|engines/([a-z_]*.h|monte_carlo/|backtrack/backtrack.h|join/join.h)
cli platform/
mpi platform/|core/|parallel/|api/|cli/'
while read -r folder allowed; do
  run grep --recursive --no-filename '^#include ".*/' "$root/src/$folder"
  [[ -z $out ]] || out=$(grep -vE "\"($folder/|$allowed)" <<<"$out")
  check "src/$folder uses only $allowed" gave 0 '' ''
done <<<"$layers"
check 'every folder has its rule' test "$(cd "$root/src" && printf '%s\n' */)" = "$(grep -oE '^[a-z_]+ ' <<<"$layers" | tr ' ' / | sort)"
run grep --recursive --extended-regexp '\<nq_(tile|tiling|strip)' "$root/src" --exclude-dir=engines
check 'only src/engines knows what a tile is' gave 1 '' ''
