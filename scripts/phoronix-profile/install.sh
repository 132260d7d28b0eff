#!/bin/sh
# The suite runs this in the test's own folder, which it also makes $HOME.
tar -xf "$(dirname "$0")/source.tar.gz" &&
  meson setup build source -Dtests=disabled -Dbenchmarks=disabled -Dmpi=disabled &&
  ninja -C build
echo $? >~/install-exit-status

# A count that differs from the published one is status 5, which fails the run.
cat >nqueens <<'END'
#!/bin/sh
[ "$1" = score ] || set -- "$@" --time --no-checkpoint
build/src/nqueens "$@" >"$LOG_FILE" 2>&1
echo $? >~/test-exit-status
END
chmod +x nqueens
