# shellcheck shell=bash
# Builds the Maven artifacts around a ready binary. Set root, and source platforms.sh, first.
: "${root:?}"

fail() {
  echo "$1" >&2
  exit 1
}

# The one place that sets the version.
version_of_checkout() {
  sed -n 's/^version = "\(.*\)".*/\1/p' "$root/Cargo.toml"
}

# build_artifacts WORK MAVEN-ARGUMENT...: WORK holds this machine's binary as pandora.exe.
build_artifacts() {
  local work=$1 version actual pom
  version=$(version_of_checkout)
  actual=$("$work/pandora.exe" --version)
  [ "$actual" = "pandora $version" ] ||
    fail "The binary is $actual, but $root is of $version. Build the binary from this checkout."
  "$work/pandora.exe" tool runtime "$work/runtime"

  # Maven 3 would ship each POM with the variable in it.
  cp -R "$root/integrations" "$work"
  for pom in "$work"/integrations/{pom.xml,*/pom.xml,artifacts/*.xml}; do
    sed "s/\${revision}/$version/" "$pom" >"$work/pom" && mv "$work/pom" "$pom"
  done
  mvn --batch-mode --quiet --file "$work/integrations/pom.xml" -Dpandora.work="$work" \
    -Dpandora.platform="$(this_platform)" "${@:2}"
}
