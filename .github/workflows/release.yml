name: Release

on:
  push:
    tags: ["v*"]

permissions: {}

jobs:
  archives:
    strategy:
      matrix:
        system: [ubuntu-24.04, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - run: .ci/release
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: ${{ matrix.system }}
          path: target/dist

  # Only this job may write, and it builds nothing.
  publish:
    needs: archives
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          path: target/dist
          merge-multiple: true
      - run: .ci/publish "$GITHUB_REF_NAME"
        env:
          GH_TOKEN: ${{ github.token }}
