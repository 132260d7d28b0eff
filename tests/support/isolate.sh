# shellcheck shell=bash
# Starts the script that sources this again, in a network namespace that has only loopback.
if [[ -z ${NQ_TEST_ISOLATED-} ]]; then
  isolate=(unshare --net)
  ((EUID == 0)) || isolate+=(--map-root-user)
  if ! "${isolate[@]}" ip link set lo up 2>/dev/null; then
    echo '1..0 # SKIP this user cannot make a network namespace'
    exit
  fi
  NQ_TEST_ISOLATED=1 exec "${isolate[@]}" "$0" "$@"
fi
ip link set lo up
