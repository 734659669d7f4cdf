# Prepares the folder $1, once, for building programs in Go. The other arguments are the levels of
# GOAMD64 to prepare it for. The folder gets:
#   root/          a copy of Go, whose standard library has the fair clock and the run's seed
#   LEVEL/cache/   that library, compiled, as `go build` looks for it
#   LEVEL/NAME.a   the same files by their packages' names, as the compiler and the linker do
set -eu
here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1"
cd "$1"
shift
export CGO_ENABLED=0 GOENV=off GOFLAGS= GOTOOLCHAIN=local GOWORK=off
tools=pkg/tool/$(basename "$(go env GOTOOLDIR)")

mkdir root
tar -chf - -C "$(go env GOROOT)" --exclude=testdata --exclude='*_test.go' --exclude=src/cmd \
    VERSION bin/go src pkg/include "$tools/asm" "$tools/compile" "$tools/link" | tar -xf - -C root
chmod -R u+w root
ln -s "root/$tools/compile" "root/$tools/link" .
export GOROOT="$PWD/root" PATH="$PWD/root/bin:$PATH" GOCACHE="$PWD/root/unused"
go env GOVERSION | sed -E 's/^go([0-9]+\.[0-9]+).*/\1/' >version

edit() { [ ! -e "root/src/$1" ] || sed -Ei "$2" "root/src/$1"; }
put() { sed -E "${3-}" "$here/$2" >"root/src/$1"; }
# The runtime's own packages have moved between versions of Go.
moved() { go list -f '{{join .Imports "\n"}}' runtime | grep -E "/$1(/linux)?\$" | head -n 1; }
imports="s|internal/runtime/atomic|$(moved atomic)|; s|internal/runtime/syscall|$(moved syscall)|"

case $(go env GOARCH) in amd64 | arm64)
    put runtime/fair_clock.go runtime_clock.go "$imports"
    put time/fair_clock.go time_now.go
    edit runtime/time_nofake.go 's/return nanotime1\(\)/return fairNanotime()/'
    edit time/time.go 's/(sec, nsec, mono := )(now|runtimeNow)\(\)/\1fairNow()/'
    ;;
esac
put runtime/seeded.go runtime_seed.go "$imports"
edit runtime/rand.go 's/^func rand\(\) uint64 \{/& return seededRand()/
    s/(mp.cheaprand(64)? = )rand\(\)/\1bootstrapRand()/'
edit runtime/alg.go 's/bootstrapRand\(\)/seededRand()/'
# Before Go 1.22, math/rand does not draw from runtime.rand.
put math/rand/seeded.go rand_seed.go
edit math/rand/rand.go 's/NewSource\(1\)/NewSource(int64(seededRand()))/
    s/runtime\.fastrand64/runtime.seededRand/'
# Go's cache knows the sources by their times, which an image keeps only to the second.
find root/src -exec touch -d 2020-01-01 {} +

# A build finds the library in the cache only if it has the same flags.
echo "-trimpath -gcflags=all=-dwarf=false" >flags
for level in "$@"; do
    packages=std
    # Fused builds serve only to check references, which need no network and the like.
    [ "$level" = v1 ] || packages=$(go list std | grep -Ev \
        '^(archive|compress|crypto|database|debug|expvar|go|html|image|log|mime|net|testing|vendor)(/|$)|internal')
    GOAMD64=$level GOCACHE="$PWD/$level/cache" go list $(cat flags) -deps -export \
        -f '{{if .Export}}{{.ImportPath}} {{.Export}}{{end}}' $packages >list
    while read -r package archive; do
        mkdir -p "$(dirname "$level/$package")"
        ln "$archive" "$level/$package.a"
    done <list
    rm -f "$level/cache/trim.txt" # each build has its own, which it can write to
done
rm -rf list root/unused
chmod -R a+rX .
