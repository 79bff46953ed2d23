# shellcheck shell=bash
# The npm package: building its tarball, and installing that as a user would.

NPM_LICENCES=build-npm/licenses

# What the modules link: the libraries that we build, and Emscripten's own runtime.
gather_licences() {
    local emscripten=$NEBULA_EMSCRIPTEN/emscripten library
    rm -rf $NPM_LICENCES
    cp -r "$NEBULA_EMSCRIPTEN/libraries/licenses" $NPM_LICENCES
    install -D -m 644 -t $NPM_LICENCES/emscripten "$emscripten"/{LICENSE,AUTHORS}
    install -D -m 644 -t $NPM_LICENCES/musl "$emscripten/system/lib/libc/musl/COPYRIGHT"
    for library in compiler-rt libcxx libcxxabi libunwind; do
        install -D -m 644 -t $NPM_LICENCES/$library "$emscripten/system/lib/$library/LICENSE.TXT"
    done
}

# Builds the player, packs it with what is in build-npm/wasm/, and prints the path of the tarball.
pack_npm_package() {
    configure player
    build player >&2
    need_npm_modules apps/npm
    gather_licences
    node apps/npm/build.mjs build-npm/wasm build-player/wasm/player.wasm $NPM_LICENCES
    mkdir -p build
    rm -f build/nebula-particles-*.tgz
    echo "build/$(npm pack ./apps/npm --pack-destination build --silent)"
}

# Installs the tarball beside the bundlers, in a temporary folder, where it can find nothing of the checkout.
# build-npm/installed leads there, and build-npm/bin to its commands.
install_npm_package() {
    local tarball=$PWD/$1 bundlers=apps/npm/tests/bundlers folder
    [[ -d build-npm/installed ]] || ln -sfn "$(mktemp -d -t nebula-npm.XXXXXX)" build-npm/installed
    folder=$(realpath build-npm/installed)
    cp -p $bundlers/package{,-lock}.json "$folder"
    need_npm_modules "$folder" --ignore-scripts
    rm -rf "$folder/node_modules/nebula-particles"
    npm install --prefix "$folder" --no-save --no-audit --no-fund --ignore-scripts --prefer-offline "$tarball" >&2
    ln -sfn installed/node_modules/.bin build-npm/bin
}

# Windows's own Node.js, to run under wine.
need_windows_node() {
    need_packages "${WINE_PACKAGES[@]}"
    CONDA_SUBDIR=win-64 need_conda_packages "$NEBULA_EMSCRIPTEN/windows-node" --no-deps "${CONDA_WINDOWS_PACKAGES[@]}"
}

need_actionlint() {
    need_conda_packages "$NEBULA_EMSCRIPTEN/actionlint" "${CONDA_WORKFLOW_PACKAGES[@]}"
}

# The tests hold the package to the native tools.
prepare_npm_tests() {
    local tarball
    configure_with_tests release
    build release
    need_windows_node
    need_actionlint
    tarball=$(pack_npm_package)
    install_npm_package "$tarball"
}
