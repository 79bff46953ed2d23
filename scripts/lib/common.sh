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

need_web_modules() {
    [[ apps/web/node_modules/.package-lock.json -nt apps/web/package-lock.json ]] && return
    echo "Installing the npm packages in apps/web/package.json" >&2
    npm ci --prefix apps/web --no-audit --no-fund
}

configure_with_tests() {
    need_packages "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
    need_node_modules
    # The web packages hold no native code for the sanitizers to watch.
    local web=OFF
    if [[ $1 == release || $1 == debug ]] && node_runs_vite; then
        need_web_modules
        web=ON
    fi
    configure "$1" -DNEBULA_BUILD_TESTS=ON -DNEBULA_WEB_TESTS=$web
}

build() {
    cmake --build --preset "$1" --parallel "$(nproc)"
}
