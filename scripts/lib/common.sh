# shellcheck shell=bash
# Sourced first by each script. It moves to the root of the repository.
set -euo pipefail
shopt -s inherit_errexit
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source scripts/lib/packages.sh
source scripts/lib/emscripten.sh
source scripts/lib/npm.sh

# Lets clones in different folders share one cache.
export CCACHE_BASEDIR=$PWD CCACHE_NOHASHDIR=true

build_folder() {
    if [[ $1 == release ]]; then echo build; else echo "build-$1"; fi
}

# configure PRESET [CMAKE_OPTION...]
configure() {
    if [[ $1 == npm || $1 == player ]]; then need_wasm_toolchain; else need_packages "${BUILD_PACKAGES[@]}"; fi
    [[ $1 != sanitizers && $1 != fuzz ]] || need_clang_with_sanitizers
    [[ $1 != libcxx ]] || need_packages "${LIBCXX_PACKAGES[@]}"
    cmake --preset "$@" --log-level=WARNING -DNEBULA_WARNINGS_AS_ERRORS="${NEBULA_WARNINGS_AS_ERRORS:-OFF}" >/dev/null
}

# Vite needs a newer Node.js than Debian 12 and Ubuntu 24.04 have.
# shellcheck disable=SC2034
WEB_NEEDS="Node.js 20.19, or 22.12 or later"
node_runs_vite() {
    node -e 'const [major, minor] = process.versions.node.split(".").map(Number);
        process.exit(major > 22 || minor >= { 20: 19, 22: 12 }[major] ? 0 : 1)'
}

configure_with_tests() {
    need_packages "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
    need_npm_modules tests
    # The web packages hold no native code for the sanitizers to watch.
    local web=OFF
    if [[ $1 == release || $1 == debug ]] && node_runs_vite; then
        need_npm_modules apps/web
        web=ON
    fi
    configure "$1" -DNEBULA_BUILD_TESTS=ON -DNEBULA_WEB_TESTS=$web
}

build() {
    cmake --build --preset "$1" --parallel "$(nproc)"
}
