#!/bin/sh
# Runs the Maven that Tycho needs. The installed Maven fetches it, so the user's own mirror applies.
set -eu
version=3.9.16
cache=${XDG_CACHE_HOME:-$HOME/.cache}/millrace
home=$cache/apache-maven-$version
if [ ! -x "$home/bin/mvn" ]; then
  command -v mvn >/dev/null || { echo "mvnw: install Maven 3.6 or later, then run this again" >&2; exit 2; }
  mkdir -p "$cache"
  download=$(mktemp -d "$cache/maven.XXXXXX")
  trap 'rm -rf "$download"' EXIT
  # Outside the project, because an older Maven does not know the options in .mvn/.
  (cd "$download" && mvn -B -q org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy \
    -Dartifact="org.apache.maven:apache-maven:$version:tar.gz:bin" -DoutputDirectory=. >&2 &&
    tar -xzf "apache-maven-$version-bin.tar.gz")
  [ -x "$home/bin/mvn" ] || mv "$download/apache-maven-$version" "$home"
  rm -rf "$download"
fi
exec "$home/bin/mvn" "$@"
