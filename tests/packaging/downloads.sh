#!/usr/bin/env bash
# What scripts/dist built, each outside the checkout and where it has to run. The arguments are its
# folder, that of the toolchain's tools, and a Python that has NumPy and pandas.
# tests/support/with-wine starts this, so it may chroot.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
downloads=$(realpath "$1") tools=$2 python=$3 tests=$(realpath "$(dirname "$0")/..")
cd "$scratch" || exit

run env --chdir "$downloads" sha256sum --check SHA256SUMS
check 'the five sums are right' gave 0 '*OK*OK*OK*OK*OK' ''
run tar --list --file "$downloads"/*-source.tar.xz
check 'the source can repeat the build' gave 0 '*/meson.build*/scripts/dist*/scripts/toolchain*/src/*' ''
for archive in "$downloads"/*-linux-*.tar.xz; do tar --extract --file "$archive"; done
unzip -q "$downloads"/*.zip
for folder in nqueens-*; do
  run ls "$folder"/{README.md,LICENSE,docs/record-run.md,results/README.md,licenses/{NOTICE.txt,{gcc,hwloc,jansson,nettle,zlib}/*}}
  check "$folder has the manual and the licences" gave 0 '*' ''
  check "and says where Nettle's source is" grep -q 'https://.*/nettle_.*tar.gz' "$folder/licenses/NOTICE.txt"
done

# Only glibc 2.17 is in this root: no shell, and no libgcc_s.
oldest=$tools/x86_64-conda-linux-gnu/sysroot
mkdir -p root/{lib64,usr/lib64,proc,sys,work}
cp -L "$oldest"/lib64/{ld-linux-x86-64.so.2,libc.so.6,libm.so.6,libdl.so.2,libpthread.so.0,librt.so.1} root/lib64
cp -rL "$oldest/usr/lib64/gconv" root/usr/lib64
cp nqueens-*-linux-x86_64/nqueens root
# The mounts end with their namespace, so removing the scratch folder cannot reach them.
# shellcheck disable=SC2016
bare=(unshare --mount sh -c 'mount --rbind /proc "$0/proc" && mount --rbind /sys "$0/sys" &&
  exec unshare --root "$0" --wd /work /nqueens "$@"' "$scratch/root")
arm=(qemu-aarch64 -L "$tools/aarch64-conda-linux-gnu/sysroot" "$scratch"/nqueens-*-linux-aarch64/nqueens)
windows=(wine "$scratch"/nqueens-*-windows-x86_64/nqueens.exe)
cd root/work || exit

# passes NAME COMMAND...
passes() {
  run "${@:2}" selftest
  check "$1 passes the selftest" gave 0 'passed: *' ''
  run "${@:2}" 18 --threads 3
  check "$1 counts n=18" gave 0 666090624 ''
  run "${@:2}" check < <(iconv -t UTF-16 <<<'1 3 0 2')
  check "$1 reads UTF-16" gave 0 '*valid*' ''
}
passes 'x86-64, in a bare root,' "${bare[@]}"
passes 'ARM64, under qemu,' "${arm[@]}"
passes 'Windows, under Wine,' "${windows[@]}"

run "${windows[@]}" 17 --shard 0/3 --checkpoint a.journal
run "${bare[@]}" 17 --shard 1/3 --checkpoint b.journal
run "${arm[@]}" 17 --shard 2/3 --checkpoint c.journal
run "${windows[@]}" merge '*.journal'
check 'shards of all three merge on Windows' gave 0 95815104 ''
run "${bare[@]}" merge {a,b,c}.journal
check 'and on Linux' gave 0 95815104 ''
run "${bare[@]}" 17 --checkpoint a.journal
check "Linux finishes Windows' journal" gave 0 95815104 '*added [1-9]*'
run "${windows[@]}" 17 --checkpoint b.journal
check 'and Windows that of Linux' gave 0 95815104 '*added [1-9]*'

# The wheel was built for Python 3.10, so the system's is another. Its path has no compiler.
run "$python" -m venv --system-site-packages "$scratch/env"
alone=(env -i "PATH=$scratch/env/bin")
run "${alone[@]}" pip install --no-index "$downloads"/*.whl
check 'the wheel installs with no compiler' gave 0 '*Successfully installed nqueens*' '*'
run "${alone[@]}" python -c 'import nqueens; print(nqueens.count(18))'
check 'and counts' gave 0 666090624 ''
passes "the wheel's nqueens" "${alone[@]}" nqueens
run "${alone[@]}" python -m nqueens 8
check 'so does python -m nqueens' gave 0 92 ''
run "${alone[@]}" "XDG_STATE_HOME=$scratch/no-state" python -B "$tests/python/test_package.py"
check "the package's tests pass on it" gave 0 '' '*OK*'

run objdump --private-headers "$scratch"/{nqueens-*-linux-*/nqueens,env/lib/*/site-packages/nqueens/_{program,native.abi3.so}}
check 'nothing needs more than glibc 2.17, or looks in a folder of the build' test "$status" = 0 -a -z "$(
  grep -E 'NEEDED|GLIBC_|R(UN)?PATH' <<<"$out" |
    grep -vE 'GLIBC_2\.([0-9]|1[0-7])(\.|$)| (lib(c|m|dl|rt|pthread|gomp-[0-9a-f]+)|ld-linux-.*)\.so| [$]ORIGIN[^:]*$'
)"
