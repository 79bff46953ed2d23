# shellcheck shell=bash
# Runs clang-tidy through Ninja, so that a file that has passed is checked again only when it, a header that it
# reads, the rules or any command of the build has changed.

# The two warnings that are off arise inside doctest and GCC 12's standard library.
TIDY_FLAGS=(-fno-caret-diagnostics -Wno-unknown-warning-option -Wno-c2y-extensions -Wno-deprecated-declarations)

# Findings in a unit's own lines are left out: CMake writes those, and they include sources.
TIDY_LINES='[{"name":".cpp"},{"name":".hpp"}]'

# units_of BUILD_FOLDER prints what is compiled for each source that standard input names: its unit, or else itself.
units_of() {
    local units source
    mapfile -t units < <(grep -oP '"file": "\K.*/Unity/[^"]+' "$1/compile_commands.json")
    while read -r source; do
        grep -lF "\"$PWD/$source\"" /dev/null "${units[@]}" || echo "$source"
    done | xargs -d '\n' realpath --no-symlinks --relative-to=. | sort -u
}

# tidy_build_file BUILD_FOLDER [COMPILER_FLAG...] prints Ninja's rules for the files that standard input names.
tidy_build_file() {
    local folder=$1 flags source
    flags=$(printf ' --line-filter=%q' "$TIDY_LINES"; printf ' --extra-arg=%q' "${TIDY_FLAGS[@]}" "${@:2}")
    cat <<NINJA
builddir = $folder/tidy
rule tidy
  # The mark has the time of the start, so that a file which is saved meanwhile is checked again.
  command = touch \$out.started && build-lint/bin/clang-tidy --quiet -p $folder$flags \$
    "--extra-arg=-Wp,-MD,\$\$PWD/\$out.d" \$in && mv \$out.started \$out
  description = clang-tidy \$in
  depfile = \$out.d
  deps = gcc
NINJA
    while read -r source; do
        echo "build $folder/tidy/$source.passed: tidy $source | .clang-tidy $folder/tidy/compile_commands.json"
    done
}

# tidy BUILD_FOLDER [COMPILER_FLAG...] checks the sources among the files that standard input names.
tidy() {
    local folder=$1
    mkdir -p "$folder/tidy"
    # CMake writes its own anew each time.
    cmake -E copy_if_different "$folder/compile_commands.json" "$folder/tidy"
    grep '\.cpp$' | units_of "$folder" | tidy_build_file "$@" >"$folder/tidy/build.ninja"
    ninja -f "$folder/tidy/build.ninja" -j "$(nproc)" -k 0
}
