# shellcheck shell=bash
# How to compile the pandora binary for each platform. A platform's name is its Maven classifier.

# shellcheck disable=SC2034 # For the scripts that source this one.
platforms=(linux-x86_64 linux-aarch_64 windows-x86_64 osx-x86_64 osx-aarch_64)

this_platform() {
  local processor
  processor=$(uname -m)
  [[ $processor != aarch64 && $processor != arm64 ]] || processor=aarch_64
  case "$(uname -s)" in
    Linux) echo "linux-$processor" ;;
    Darwin) echo "osx-$processor" ;;
    MINGW* | MSYS*) echo "windows-$processor" ;;
    *) echo "$(uname -s | tr '[:upper:]' '[:lower:]')-$processor" ;;
  esac
}

# Rust's name for the platform.
target_of() {
  local processor=${1#*-}
  processor=${processor/aarch_64/aarch64}
  case $1 in
    linux-*) echo "$processor-unknown-linux-gnu" ;;
    windows-*) echo "$processor-pc-windows-gnu" ;;
    osx-*) echo "$processor-apple-darwin" ;;
  esac
}

linker_of() {
  local target
  target=$(target_of "$1")
  case $1 in
    linux-*) echo "${target%%-*}-linux-gnu-gcc" ;;
    windows-*) echo "${target%%-*}-w64-mingw32-gcc" ;;
    osx-*) echo cargo-zigbuild ;;
  esac
}

# A Mac's own linker serves both of its processors.
needs_linker() {
  [[ $1 != "$(this_platform)" && ($1 != osx-* || $(this_platform) != osx-*) ]]
}

has_std_for() {
  [ -d "$(rustc --print target-libdir --target "$(target_of "$1")")" ]
}

# Prints what this machine lacks to build for the platform, if anything.
lack_for() {
  if needs_linker "$1" && ! command -v "$(linker_of "$1")" >/dev/null; then
    linker_of "$1"
  elif ! has_std_for "$1" && [ ! -d "$(rustc --print sysroot)/lib/rustlib/src/rust/library" ]; then
    echo "\`rustup target add $(target_of "$1")\`, or Rust's sources"
  fi
}

# cargo_for 'PLATFORM...' COMMAND [OPTION]...
cargo_for() {
  local platform target flags wanted command=$2 options=() bootstrap=()
  read -ra wanted <<<"$1"
  for platform in "${wanted[@]}"; do
    target=$(target_of "$platform")
    # Panic messages would name the builder's folders.
    flags="'''--remap-path-prefix=$HOME=~''', '''--remap-path-prefix=$PWD=.'''"
    [[ $platform != linux-* ]] || flags+=", '-Ctarget-feature=+crt-static'"
    options+=(--target "$target" --config "target.$target.rustflags=[$flags]")
    if [[ $platform == osx-* ]] && needs_linker "$platform"; then
      # Zig links for macOS with no SDK of Apple's.
      command=${command/#build/zigbuild}
      export MACOSX_DEPLOYMENT_TARGET=11.0
    elif needs_linker "$platform"; then
      options+=(--config "target.$target.linker='$(linker_of "$platform")'")
    fi
    has_std_for "$platform" || bootstrap=(RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std)
  done
  # RUSTFLAGS would take the place of these flags.
  env -u RUSTFLAGS ${bootstrap[@]+"${bootstrap[@]}"} cargo "$command" --locked "${options[@]}" "${@:3}"
}

# check_mach_o PLATFORM FILE
check_mach_o() {
  cargo run --locked --quiet --package pandora-mach-o-check --example pandora-mach-o-check -- "$1" "$2" >&2
}
