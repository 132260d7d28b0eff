name: Test
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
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
      - run: scripts/test
