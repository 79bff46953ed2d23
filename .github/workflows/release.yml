# Builds the npm tarball and the .deb. A tag also gets a draft release that holds them. Nothing is published to npm.
name: Release
on:
  push:
    tags: ['v*']
  workflow_dispatch:
permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    # The .deb needs the libraries of the system that built it, and the WebAssembly is built from Debian's sources.
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates git
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./apps/npm/package.json").version')"
      - run: scripts/test
      - run: scripts/test npm
      - run: scripts/package deb
      - run: scripts/package npm
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: |
            build/nebula-particles-*.tgz
            build/nebula-particles_*.deb
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - run: sha256sum nebula-particles* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" nebula-particles* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
