# shellcheck shell=bash
# Emscripten, and the libraries that the WebAssembly links. They take minutes to build, so they are kept in the
# user's cache, where every clone finds them.

# Emscripten's package asks for Binaryen 117, which fails every optimised link. It wants 123, and works with 121.
CONDA_EMSCRIPTEN_PACKAGES=(emscripten=4.0.9 clang=21.1.8)
CONDA_BINARYEN_PACKAGES=(binaryen=121)
SOURCE_TOOL_PACKAGES=(dpkg-dev debian-archive-keyring python3 cmake ninja-build ccache nodejs npm)
# Debian's source packages, which carry its security patches. The codecs are the releases that Debian 12 links, so
# that both builds write the same bytes.
BOOKWORM_SOURCES=(cli11=2.1.2 fmtlib=9.1.0 giflib=5.2.1 libdeflate=1.14 libjpeg-turbo=2.1.5 libogg=1.3.5
    libpng1.6=1.6.39 libstb=0.0~git20220908 libvorbis=1.3.7 libwebp=1.2.4 libzip=1.7.3 nlohmann-json3=3.11.2
    opus=1.3.1 opusfile=0.12 spdlog=1.10.0 zlib=1.2.13)
TRIXIE_SOURCES=(fast-float=8.0.0 highway=1.2.0 miniaudio=0.11.22)

export NEBULA_EMSCRIPTEN=${NEBULA_EMSCRIPTEN:-${XDG_CACHE_HOME:-$HOME/.cache}/nebula-build}

debian_mirror() {
    # shellcheck disable=SC2016
    local mirror=${DEBIAN_MIRROR:-$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m1 '/debian/$')}
    [[ -n $mirror ]] || { echo "This system has no Debian archive. Set DEBIAN_MIRROR to the URL of one." >&2; return 1; }
    echo "$mirror"
}

# unpack_debian_sources FOLDER SUITE NAME=VERSION...
# It keeps apt's lists to itself, so the system's settings are not changed.
unpack_debian_sources() (
    local folder=$1 suite=$2 package name mirror
    shift 2
    mirror=$(debian_mirror)
    mkdir -p "$folder/apt-$suite/lists/partial"
    cd "$folder/apt-$suite" || exit
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" >sources.list
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=/dev/null
        -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD" -o "APT::Sandbox::User=$(id -un)")
    echo "Fetching sources from Debian $suite: $*" >&2
    "${apt[@]}" update
    "${apt[@]}" source --download-only "${@%=*}" >/dev/null
    for package in "$@"; do
        name=${package%=*}
        dpkg-source -q --no-check --extract "${name}_${package#*=}"*.dsc "$folder/$name" >/dev/null
    done
)

need_emscripten() {
    local home=$NEBULA_EMSCRIPTEN/toolchain/lib/emscripten-4.0.9
    need_conda_packages "$NEBULA_EMSCRIPTEN/toolchain" "${CONDA_EMSCRIPTEN_PACKAGES[@]}"
    need_conda_packages "$NEBULA_EMSCRIPTEN/binaryen" "${CONDA_BINARYEN_PACKAGES[@]}"
    ln -sfn "$home" "$NEBULA_EMSCRIPTEN/emscripten"
    local setting="BINARYEN_ROOT = '$NEBULA_EMSCRIPTEN/binaryen'"
    grep -qxF "$setting" "$home/.emscripten" || sed -i "\$a $setting" "$home/.emscripten"
}

need_wasm_libraries() {
    local prefix=$NEBULA_EMSCRIPTEN/libraries work=$NEBULA_EMSCRIPTEN/work recipe
    recipe=$({ declare -p CONDA_EMSCRIPTEN_PACKAGES BOOKWORM_SOURCES TRIXIE_SOURCES
        cat cmake/emscripten/{Toolchain.cmake,libraries/CMakeLists.txt}; } | sha256sum)
    [[ $(cat "$prefix/recipe" 2>/dev/null) != "$recipe" ]] || return 0
    rm -rf "$prefix" "$work"
    unpack_debian_sources "$work" bookworm "${BOOKWORM_SOURCES[@]}"
    unpack_debian_sources "$work" trixie "${TRIXIE_SOURCES[@]}"
    echo "Building them for WebAssembly, into $prefix" >&2
    cmake -S cmake/emscripten/libraries -B "$work/build" -G Ninja --log-level=ERROR -Wno-dev -Wno-deprecated \
        --toolchain "$PWD/cmake/emscripten/Toolchain.cmake" -DSOURCES="$work" --install-prefix "$prefix" >/dev/null
    cmake --build "$work/build" --target install --parallel "$(nproc)" >"$work/build.log" ||
        { tail -n 40 "$work/build.log" >&2; return 1; }
    echo "$recipe" >"$prefix/recipe"
    rm -rf "$work"
}

need_wasm_toolchain() {
    need_packages "${SOURCE_TOOL_PACKAGES[@]}"
    need_emscripten
    need_wasm_libraries
}
