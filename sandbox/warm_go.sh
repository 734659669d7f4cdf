# Compiles the standard library of Go into the folder $1, once, so that a submission needs only
# the compiler and the linker, and no cache that it could write to. The other arguments are the
# levels of GOAMD64 to compile it for.
set -eu
folder=$1
shift
GOCACHE=$(mktemp -d)
trap 'rm -rf "$GOCACHE"' EXIT
export GOCACHE CGO_ENABLED=0 GOFLAGS= GOTOOLCHAIN=local
mkdir -p "$folder"
cd "$folder"
for level in "$@"; do
    packages=std
    # Fused builds serve only to check references, which need no network and the like.
    [ "$level" = v1 ] || packages=$(go list std | grep -Ev \
        '^(archive|compress|crypto|database|debug|expvar|go|html|image|log|mime|net|testing|vendor)(/|$)|internal')
    GOAMD64=$level go list -deps -export -trimpath -gcflags=all=-dwarf=false \
        -f '{{if .Export}}{{.ImportPath}} {{.Export}}{{end}}' $packages >"$GOCACHE/list"
    while read -r package archive; do
        install -D -m 644 "$archive" "$level.new/$package.a"
    done <"$GOCACHE/list"
    mv "$level.new" "$level"
done
for tool in compile link; do
    [ -e $tool ] || install -m 755 "$(go env GOTOOLDIR)/$tool" $tool
done
go env GOVERSION | sed -E 's/^go([0-9]+\.[0-9]+).*/\1/' >version
chmod -R a+rX .
