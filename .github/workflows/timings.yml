# The runners are shared machines, so their timings are rough.
name: Timings
on: workflow_dispatch
permissions:
  contents: read
jobs:
  reproduce:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: ubuntu-24.04, shell: bash}
          - {os: ubuntu-24.04-arm, shell: bash}
          - {os: macos-15, shell: bash}
          - {os: windows-2025, shell: "msys2 {0}"}
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: ${{ matrix.shell }}
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/dependencies
      - run: scripts/reproduce timings
      - uses: actions/upload-artifact@v4
        with:
          name: timings-${{ matrix.os }}
          path: timings
