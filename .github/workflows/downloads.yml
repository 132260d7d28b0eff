name: Downloads
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  dist:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: scripts/dist "$RUNNER_TEMP/downloads"
        shell: bash -el {0}
      - uses: actions/upload-artifact@v4
        with:
          name: downloads
          path: ${{ runner.temp }}/downloads
