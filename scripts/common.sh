# shellcheck shell=bash
# What the scripts share. All that they say goes to standard error.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
read -ra compiler <<<"${CC:-cc}"
missing=()
# The one for which the system's packages are installed.
python=$(command -p -v python3 || command -v python3 || echo python3)
targets=() # what `build` makes; all, if there are none

say() {
  echo "${0##*/}: $*" >&2
}

# Status 4 is the program's own for a failure of the system.
give_up() {
  say "$@"
  exit 4
}

refuse() {
  say "$@"
  exit 2
}

# need PACKAGES COMMAND...: notes the Debian packages if the command fails. Asking for the thing
# itself, and not the package, accepts one from a module or Homebrew.
need() {
  local packages
  read -ra packages <<<"$1"
  "${@:2}" </dev/null >/dev/null 2>&1 || missing+=("${packages[@]}")
}

has_header() {
  "${compiler[@]}" -E -x c - <<<"#include <$1>"
}

need_build_tools() {
  case ${compiler[0]} in
    *clang*) need 'clang libomp-dev' has_header omp.h ;;
    *) need 'gcc libc6-dev' has_header stdio.h ;;
  esac
  need meson command -v meson
  need ninja-build command -v ninja
  need pkg-config command -v pkg-config
  need libhwloc-dev pkg-config --exists hwloc
  need zlib1g-dev pkg-config --exists zlib
  need nettle-dev pkg-config --exists nettle
  need libjansson-dev pkg-config --exists jansson
}

need_benchmark_tools() {
  need g++ command -v c++
  need libbenchmark-dev pkg-config --exists benchmark
  need jq command -v jq
  [[ $(uname -s) != Linux ]] || need valgrind has_header valgrind/callgrind.h
}

has_clang_runtime() {
  compgen -G "$(clang --print-runtime-dir)/libclang_rt.tsan*"
}

need_clang_sanitizers() {
  need libclang-rt-dev has_clang_runtime
}

need_mpi_tools() {
  need 'libopenmpi-dev openmpi-bin' command -v mpicc
  [[ $(uname -s) == Linux ]] || return 0
  need iproute2 command -v ip
  need procps command -v pkill
}

need_python_tools() {
  need python3-dev pkg-config --exists python3
  need python3-numpy "$python" -c 'import numpy'
  need python3-pandas "$python" -c 'import pandas'
  need python3-distributed "$python" -c 'import distributed'
}

need_wine() {
  need 'wine wine64' command -v wine
}

need_test_tools() {
  need libcmocka-dev pkg-config --exists cmocka
  need jq command -v jq
  need xz-utils command -v xz
  [[ $(uname -s) == Linux ]] || return 0
  need time env time --version
  need hwloc-nox command -v lstopo-no-graphics
  need zsh command -v zsh
  need g++ command -v c++
  need bsdutils command -v script
  [[ $(uname -m) == x86_64 ]] || return 0
  need libsimde-dev has_header simde/simde-common.h
  need qemu-user command -v qemu-x86_64
}

# The names of Fedora and RHEL, where they differ from Debian's.
dnf_names() {
  local package
  for package; do
    case $package in
      libc6-dev) echo glibc-devel ;;
      libopenmpi-dev) echo openmpi-devel ;;
      libomp-dev | libcmocka-dev) echo "${package}el" ;;
      libbenchmark-dev) echo google-benchmark-devel ;;
      libclang-rt-dev) echo compiler-rt ;;
      zlib1g-dev) echo zlib-devel ;;
      *-dev) echo "${package#lib}el" ;;
      openmpi-bin) echo openmpi ;;
      pkg-config) echo pkgconf-pkg-config ;;
      g++) echo gcc-c++ ;;
      gnuplot-nox) echo gnuplot-minimal ;;
      iproute2) echo iproute ;;
      procps) echo procps-ng ;;
      hwloc-nox) echo hwloc ;;
      bsdutils) echo /usr/bin/script ;;
      xz-utils) echo xz ;;
      wine64) ;;
      clang-format | clang-tidy) echo clang-tools-extra ;;
      shellcheck) echo ShellCheck ;;
      mypy) echo python3-mypy ;;
      *) echo "$package" ;;
    esac
  done
}

install_missing() {
  ((${#missing[@]})) || return 0
  local without_root='docs/installing.md has a way without root'
  if ! command -v apt-get >/dev/null; then
    command -v dnf >/dev/null || give_up "install these first (Debian's names): ${missing[*]}; $without_root"
    give_up "ask root to run: dnf install $(dnf_names "${missing[@]}" | paste -sd ' '); $without_root"
  fi
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get --quiet --yes)
  if ((EUID != 0)); then
    command -v sudo >/dev/null || give_up "ask root to run: apt-get install ${missing[*]}; $without_root"
    apt=(sudo "${apt[@]}")
  fi
  say "installing with apt: ${missing[*]}"
  # One unreachable source need not stop the install.
  "${apt[@]}" update </dev/null >&2 || true
  "${apt[@]}" install --no-install-recommends "${missing[@]}" </dev/null >&2 ||
    give_up "could not install: ${missing[*]}"
  missing=()
}

# Machines that share a checkout get a folder for each architecture, system and compiler.
build_folder() {
  local system
  # shellcheck source=/dev/null
  system=$(if [[ -r /etc/os-release ]]; then source /etc/os-release && echo "$ID${VERSION_ID-}"; else uname -s; fi)
  echo "${NQUEENS_BUILD:-$root/build}/$(uname -m)-$system-${compiler[0]##*/}/$1"
}

# See scripts/toolchain. Its compilers run on any system.
toolchain_folder() {
  realpath --canonicalize-missing "${NQUEENS_BUILD:-$root/build}/toolchain/$1"
}

configure_and_compile() {
  local folder=$1 stamp="$root ${*:2}"
  # A moved checkout, other options or a failed set-up all need a fresh start.
  if [[ $(cat "$folder/stamp" 2>/dev/null) != "$stamp" ]]; then
    echo "${0##*/}: building in $folder" >&3
    rm -rf "$folder"
    meson setup "$folder" "$root" "${@:2}" || return
    echo "$stamp" >"$folder/stamp"
  fi
  # Under `set -u`, the bash of macOS takes an empty array for an unset one.
  ninja -C "$folder" ${targets[@]+"${targets[@]}"}
}

# build FOLDER MESON_OPTION...: quiet unless it fails.
build() {
  local folder=$1
  { mkdir -p "${folder%/*}" && touch "$folder.lock"; } 2>/dev/null ||
    give_up "cannot write in ${folder%/*}; set NQUEENS_BUILD to a folder that you own"
  (
    # Jobs that start together must not build over each other.
    flock 9 2>/dev/null || true
    configure_and_compile "$@" 3>&2 </dev/null >"$folder.log" 2>&1 || {
      tail -n 60 "$folder.log" >&2
      give_up "the build failed; see $folder.log"
    }
  ) 9>>"$folder.lock"
}
