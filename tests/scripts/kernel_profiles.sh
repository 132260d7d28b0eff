#!/usr/bin/env bash
# The profile by stage and the simulated traffic. The argument is a build of bench/stages.c.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
traffic=$(dirname "$0")/../../bench/traffic

run "$1" 22 357
check 'the stages that every chunk needs all take time' \
  json_has '.queens == 12 and (.nanoseconds_per_cell | del(.carries) | length == 7 and all(. > 0))'
run "$1" 22 99999
check 'a chunk that does not exist is refused' gave 2 '' 'usage: *'

run "$traffic" "$1" 20 0 64
roomy=$(jq .bytes_per_cell <<<"$out")
run "$traffic" "$1" 20 0 1
check 'a smaller cache has more traffic' json_has ".cache_mib == 1 and .bytes_per_cell > $roomy and $roomy > 0"
