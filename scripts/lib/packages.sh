# shellcheck shell=bash disable=SC2034
# The Debian and Ubuntu packages that the scripts need, and their installation.

BUILD_PACKAGES=(g++ cmake ninja-build ccache pkg-config libcli11-dev nlohmann-json3-dev libzip-dev libssl-dev
    libstb-dev libspdlog-dev libfmt-dev libtbb-dev libdeflate-dev libwebp-dev libhwy-dev libsleef-dev libgif-dev
    libjpeg-dev libpng-dev libcurl4-openssl-dev libmpg123-dev libsndfile1-dev libfast-float-dev
    libutf8proc-dev help2man)
DEB_PACKAGES=(dpkg-dev file)
TEST_PACKAGES=(doctest-dev python3 nodejs npm zip unzip binutils webp ffmpeg chromium git make openssl locales
    "${DEB_PACKAGES[@]}")
LIBCXX_PACKAGES=(clang libc++-dev libc++abi-dev)
LINT_PACKAGES=(clang-format shellcheck flake8 mypy)
# From conda-forge. Debian's clang-tidy also searches the system's headers, which takes most of its time.
CONDA_LINT_PACKAGES=(clang-tools=22.1.0 clang-22=22.1.0)
CONDA_WORKFLOW_PACKAGES=(actionlint=1.7.12)
WINE_PACKAGES=(wine wine64)
CONDA_WINDOWS_PACKAGES=(nodejs=20.20.0)
BENCH_PACKAGES=(time)
# Mesa has the drivers for AMD and Intel, and a software one for machines with no GPU.
GPU_PACKAGES=(libvulkan1 mesa-vulkan-drivers)
# From conda-forge. libgpu/wgpu/ is written against exactly these.
CONDA_GPU_PACKAGES=(wgpu-native=27.0.4.0 webgpu-headers=0.0.0.2024.11.12.bac5208)

# A program counts wherever it came from: Node.js, for one, is often not the system's.
is_installed() {
    case $1 in
        chromium) [[ -n ${CHROMIUM:-} ]] || command -v chromium chromium-browser >/dev/null ;;
        nodejs) command -v node >/dev/null ;;
        npm | python3 | cmake | pkg-config | git | make) command -v "$1" >/dev/null ;;
        *) [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed ]] ;;
    esac
}

need_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian or Ubuntu. Install your system's versions of these, if you have not:" >&2
        echo "  $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    grep -qs '^ID=ubuntu' /etc/os-release && missing=("${missing[@]/#chromium/chromium-browser}")
    echo "Installing: ${missing[*]}" >&2
    if ((EUID != 0)); then
        command -v sudo >/dev/null || { echo "There is no sudo here: install them as root." >&2; return 1; }
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# need_conda_packages FOLDER [--no-deps] NAME=VERSION...
need_conda_packages() {
    local folder=$1 package installer has_all=true
    shift
    for package in "$@"; do
        [[ $package == --* ]] || compgen -G "$folder/conda-meta/${package/=/-}-*.json" >/dev/null || has_all=false
    done
    $has_all && return
    installer=$(type -P micromamba || type -P mamba || type -P conda || echo "${MAMBA_EXE:-${CONDA_EXE:-}}")
    if [[ -z $installer ]]; then
        echo "This needs packages from conda-forge, and so micromamba, mamba or conda." >&2
        echo "Install one (micromamba is a single file), put it on the PATH, and run this again." >&2
        return 1
    fi
    echo "Fetching into $folder: ${*#--no-deps}" >&2
    rm -rf "$folder"
    "$installer" create --quiet --yes --prefix "$(realpath -m "$folder")" --override-channels --channel conda-forge "$@"
}

# The sanitizers' runtime is a package of its own on some releases, named for clang's version.
need_clang_with_sanitizers() {
    need_packages clang
    command -v apt-get >/dev/null || return 0
    compgen -G "$(clang++ -print-resource-dir)/lib/*/libclang_rt.asan*" >/dev/null ||
        need_packages "libclang-rt-$(clang++ -dumpversion | cut -d. -f1)-dev"
}

# need_npm_modules FOLDER [NPM_OPTION...]
need_npm_modules() {
    [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] && return
    echo "Installing the npm packages in $1/package.json" >&2
    npm ci --prefix "$@" --no-audit --no-fund >&2
}
