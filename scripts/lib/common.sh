# shellcheck shell=bash
# Sourced first by each script. It moves to the root of the repository.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source scripts/lib/packages.sh

# Lets clones in different folders share one cache.
export CCACHE_BASEDIR=$PWD CCACHE_NOHASHDIR=true

build_folder() {
    if [[ $1 == release ]]; then echo build; else echo "build-$1"; fi
}

# configure PRESET [CMAKE_OPTION...]
configure() {
    need_packages "${BUILD_PACKAGES[@]}"
    [[ $1 != sanitizers && $1 != fuzz ]] || need_clang_with_sanitizers
    cmake --preset "$@" --log-level=WARNING -DNEBULA_WARNINGS_AS_ERRORS="${NEBULA_WARNINGS_AS_ERRORS:-OFF}" >/dev/null
}

configure_with_tests() {
    need_packages "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
    need_node_modules
    configure "$1" -DNEBULA_BUILD_TESTS=ON
}

build() {
    cmake --build --preset "$1" --parallel "$(nproc)"
}
