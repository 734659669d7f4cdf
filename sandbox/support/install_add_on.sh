# Installs the Debian package $2 in this throwaway container, and keeps the files that it adds in
# the volume at $1. Sandboxes find its commands, libraries and modules by links in the volume's top.
set -eu
volume=$1 package=$2
unset LD_LIBRARY_PATH
exec 9>"$volume/.lock"
flock 9
[ ! -e "$volume/.$package.ready" ] || exit 0

listing() { find /usr ! -type d | sort; }
listing >/tmp/before
apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
    -o 'DPkg::Options::=--path-exclude=/usr/share/doc/*' \
    -o 'DPkg::Options::=--path-exclude=/usr/lib/python3/dist-packages/*/tests/*' "$package"

files=$volume/.$package
rm -rf "$files"
mkdir "$files"
# Another Python compiles the image's modules for itself, and would take the result for packages.
listing | comm -13 /tmp/before - | grep -v '^/usr/lib/python3/dist-packages/numpy/' |
    tar -c -T - 2>/dev/null | tar -x -C "$files"
cd "$volume"
for path in ".$package"/usr/lib/*.so* ".$package"/usr/lib/*-linux-*/*.so* ".$package"/usr/bin/* \
    ".$package"/usr/lib/python3/dist-packages/*; do
    [ ! -e "$path" ] || [ -e "${path##*/}" ] || ln -sfn "$path" "${path##*/}"
done
sync -f .
touch ".$package.ready"
