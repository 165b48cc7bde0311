# The targets of a release, and how to build and run each from Debian or Ubuntu on x86-64.
# The other scripts here read this one. Whatever a function needs, it installs.

cd "$(dirname "${BASH_SOURCE[0]}")/.."

targets=(linux-x86_64 linux-i686 linux-aarch64 linux-armv7 windows-x86_64)
floppy=1474560
output=$(realpath -m "${CARGO_TARGET_DIR:-target}")
# What `cargo build` makes for this machine, to compare the others with.
native=$output/debug/kostky

fail() {
    echo "${0##*/}: $*" >&2
    exit 1
}

install_packages() {
    dpkg -s "$@" >/dev/null 2>&1 && return
    local as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@"
}

# Puts the conda-forge packages that follow into the folder $1, unless it is there.
install_from_conda_forge() {
    [ -e "$1/installed" ] && return
    local conda
    conda=$(command -v micromamba || command -v mamba || command -v conda) ||
        fail "install micromamba or conda, which will fetch ${*:2}"
    "$conda" create --yes --quiet --no-deps --override-channels --channel conda-forge --prefix "$@"
    touch "$1/installed"
}

# Makes the target $1 the one that the functions below work on.
choose_target() {
    name=$1
    local suffix=
    case $name in
    linux-x86_64) triple=x86_64-unknown-linux-gnu tools=x86_64-linux-gnu debian=amd64 runner=(qemu-x86_64 -cpu core2duo) ;;
    linux-i686) triple=i686-unknown-linux-gnu tools=i686-linux-gnu debian=i386 runner=(qemu-i386 -cpu n270) ;;
    linux-aarch64) triple=aarch64-unknown-linux-gnu tools=aarch64-linux-gnu debian=arm64 runner=(qemu-aarch64 -cpu cortex-a53) ;;
    linux-armv7) triple=armv7-unknown-linux-gnueabihf tools=arm-linux-gnueabihf debian=armhf runner=(qemu-arm -cpu cortex-a7) ;;
    windows-x86_64) triple=x86_64-pc-windows-gnu tools=x86_64-w64-mingw32 debian= runner=(wine) suffix=.exe ;;
    *) fail "'$name' is none of: ${targets[*]}" ;;
    esac
    case $name in
    linux-x86_64) compilers=(gcc) ;;
    linux-*)
        compilers=("gcc-$tools" "libc6-dev-$debian-cross")
        # The library path keeps the emulated loader away from this machine's own 32-bit libraries.
        runner+=(-L "/usr/$tools" -E "LD_LIBRARY_PATH=/usr/$tools/lib:$output/x11/$debian/usr/lib/$(multiarch)")
        ;;
    windows-*) compilers=(gcc-mingw-w64-x86-64-win32) ;;
    esac
    executable=$output/cross/$triple/release/kostky$suffix
}

# Debian's name for the target's folder of libraries.
multiarch() {
    echo "${tools/i686/i386}"
}

install_compilers() {
    install_packages "${compilers[@]}"
    install_rust_target
}

install_rust_target() {
    [ -d "$(rustc --print target-libdir --target "$triple")" ] || rustup target add "$triple"
}

# Runs the cargo command $1 for the target.
cross() {
    CARGO_TARGET_DIR=$output/cross cargo "$1" --locked --target "$triple" \
        --config "target.$triple.linker='$tools-gcc'" "${@:2}"
}

check_size() {
    local size
    size=$(wc -c <"$executable")
    echo "$name: $size of $floppy bytes"
    [ "$size" -le "$floppy" ] || fail "$name does not fit a floppy"
}

# Prints what must be the same on every processor, for the game that the given words run:
# the checksums of the stored replays, and a seeded game of the block player.
print_fingerprint() {
    local replay
    for replay in tests/stored/*/replays/*.txt; do
        "$@" check --replay "$replay"
    done
    "$@" bot --rules modern --seed 1 --games 1 --max-pieces 20 | grep -v -e '-per-second:'
}

check_fingerprint() {
    local expected found
    expected=$(print_fingerprint "$native")
    found=$(print_fingerprint "${runner[@]}" "$executable" | tr -d '\r')
    grep -q '^checksum:' <<<"$expected" || fail "no replay was checked"
    diff <(echo "$expected") <(echo "$found") || fail "$name plays differently"
}
