name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      NAME: rgpatch-${{ github.ref_name }}-${{ matrix.target }}
      # Otherwise the program starts only where Microsoft's C runtime has been installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - name: Test, which also holds this system to the golden seeds
        run: cargo test --locked
      - name: Build and pack
        run: |
          cargo install --locked --path . --root "$NAME" --no-track
          "$NAME/bin/rgpatch" demo "$RUNNER_TEMP/demo"
          "$NAME/bin/rgpatch" man > "$NAME/rgpatch.1"
          mkdir "$NAME/completions" dist
          for shell in bash zsh fish powershell; do
            "$NAME/bin/rgpatch" completions "$shell" > "$NAME/completions/rgpatch.$shell"
          done
          cp -r README.md CHANGELOG.md LICENSE docs "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/$NAME.zip" "$NAME"
          else
            tar czf "dist/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --component clippy --target wasm32-unknown-unknown && rustup default 1.95
      - name: Build the page, and test it against the command line
        run: bash .ci/page
        env:
          RGPATCH_CHROMIUM: /usr/bin/google-chrome
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: target/web/rgpatch.html

  publish:
    needs: [build, page]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: |
          sha256sum -- rgpatch.html rgpatch-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes rgpatch.html rgpatch-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
