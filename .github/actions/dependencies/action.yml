name: Dependencies
description: Installs what the build needs where the scripts cannot, which is wherever apt is absent.
runs:
  using: composite
  steps:
    - if: runner.os == 'macOS'
      shell: bash
      run: |
        brew install bash coreutils meson pkgconf hwloc jansson nettle libomp cmocka google-benchmark gnuplot jq xz
        echo "CFLAGS=-I$(brew --prefix libomp)/include" >>"$GITHUB_ENV"
        echo "LDFLAGS=-L$(brew --prefix libomp)/lib" >>"$GITHUB_ENV"
    - if: runner.os == 'Windows'
      uses: msys2/setup-msys2@v2
      with:
        msystem: UCRT64
        install: git python xz
        pacboy: gcc:p meson:p pkgconf:p hwloc:p jansson:p nettle:p zlib:p cmocka:p benchmark:p gnuplot:p jq:p
    # Tests of MPI and Dask make network namespaces, which Ubuntu forbids by default.
    - if: runner.os == 'Linux'
      shell: bash
      run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
