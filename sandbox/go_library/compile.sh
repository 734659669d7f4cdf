# Compiles the standard library of Go into the folder $1, once, so that a submission needs only
# the compiler and the linker, and no cache that it could write to. The other arguments are the
# levels of GOAMD64 to compile it for.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
folder=$1
shift
GOCACHE=$(mktemp -d)
trap 'rm -rf "$GOCACHE"' EXIT
export GOCACHE CGO_ENABLED=0 GOFLAGS= GOTOOLCHAIN=local
mkdir -p "$folder"
cd "$folder"

# The library gets the fair clock and the run's seed through an overlay, so Go itself is untouched.
src=$(dirname "$(go list -f '{{.Dir}}' runtime)")
overlay=
put() { # FILE SOURCE SED-SCRIPT: the library's FILE is SOURCE with these edits
    [ -e "$2" ] || return 0
    mkdir -p "$(dirname "$GOCACHE/src/$1")"
    sed -E "$3" "$2" >"$GOCACHE/src/$1"
    overlay="$overlay${overlay:+,}\"$src/$1\":\"$GOCACHE/src/$1\""
}
edit() { put "$1" "$src/$1" "$2"; }
# The runtime's own packages have moved between versions of Go.
moved() { go list -f '{{join .Imports "\n"}}' runtime | grep -E "/$1(/linux)?\$" | head -n 1; }
imports="s|internal/runtime/atomic|$(moved atomic)|; s|internal/runtime/syscall|$(moved syscall)|"

case $(go env GOARCH) in amd64 | arm64)
    put runtime/fair_clock.go "$here/runtime_clock.go" "$imports"
    put time/fair_clock.go "$here/time_now.go" ""
    edit runtime/time_nofake.go 's/return nanotime1\(\)/return fairNanotime()/'
    edit time/time.go 's/(sec, nsec, mono := )(now|runtimeNow)\(\)/\1fairNow()/'
    ;;
esac
put runtime/seeded.go "$here/runtime_seed.go" "$imports"
edit runtime/rand.go 's/^func rand\(\) uint64 \{/& return seededRand()/
    s/(mp.cheaprand(64)? = )rand\(\)/\1bootstrapRand()/'
edit runtime/alg.go 's/bootstrapRand\(\)/seededRand()/'
# Before Go 1.22, math/rand does not draw from runtime.rand.
put math/rand/seeded.go "$here/rand_seed.go" ""
edit math/rand/rand.go 's/NewSource\(1\)/NewSource(int64(seededRand()))/
    s/runtime\.fastrand64/runtime.seededRand/'
echo "{\"Replace\":{$overlay}}" >"$GOCACHE/overlay.json"

for level in "$@"; do
    packages=std
    # Fused builds serve only to check references, which need no network and the like.
    [ "$level" = v1 ] || packages=$(go list std | grep -Ev \
        '^(archive|compress|crypto|database|debug|expvar|go|html|image|log|mime|net|testing|vendor)(/|$)|internal')
    GOAMD64=$level go list -overlay "$GOCACHE/overlay.json" -deps -export -trimpath \
        -gcflags=all=-dwarf=false \
        -f '{{if .Export}}{{.ImportPath}} {{.Export}}{{end}}' $packages >"$GOCACHE/list"
    while read -r package archive; do
        install -D -m 644 "$archive" "$level.new/$package.a"
    done <"$GOCACHE/list"
    mv "$level.new" "$level"
done
for tool in compile link; do
    [ -e $tool ] || install -m 755 "$(go env GOTOOLDIR)/$tool" $tool
done

# `go list` works out a module's packages. It needs only the names of the standard ones.
install -D -m 755 "$(go env GOROOT)/bin/go" root/bin/go
go list -f '{{.ImportPath}} {{.Name}}' std | while read -r package name; do
    mkdir -p "root/src/$package"
    echo "package $name" >"root/src/$package/empty.go"
done
go env GOVERSION | sed -E 's/^go([0-9]+\.[0-9]+).*/\1/' >version
chmod -R a+rX .
