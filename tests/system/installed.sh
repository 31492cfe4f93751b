#!/bin/bash
# Usage: installed.sh SOURCE BUILD
# Installs Cartwright, and unpacks its Debian package, and uses each from outside the checkout.
set -euo pipefail
source=$1 build=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() { echo "FAILED: $*" >&2; exit 1; }

# With an empty path there is no SDCC or clang to find.
makes_a_game() {
    env -i PATH=/nonexistent "$1" generate --size small -o "$2" | grep -q 'proved winnable' || fail "$1 made no game"
    env -i PATH=/nonexistent "$1" build "$2" -o "$2.gb"
    cmp "$2.gb" "$2/game.gb"
}

cmake --install "$build" --prefix "$work/prefix" >/dev/null
makes_a_game prefix/bin/cartwright "mon jeu é"
libraries=$(dirname "$(find "$work/prefix" -name libcartwright.a)")

exported=$({ nm -D --defined-only "$libraries/libcartwright.so"; nm -g --defined-only "$libraries/libcartwright.a"; } |
    awk 'NF == 3 { print $3 }' | sort | uniq -c)
declared=$(grep -ho '^CW_API [^(]*(' prefix/include/cartwright/*.h | grep -o 'cw_[a-z0-9_]*($' | tr -d '(' | sed p | sort | uniq -c)
diff <(echo "$declared") <(echo "$exported") || fail "the libraries do not export just what the headers declare"

export PKG_CONFIG_PATH=$libraries/pkgconfig LD_LIBRARY_PATH=$libraries
read -ra flags <<<"$(pkg-config --cflags --libs cartwright)"
for header in prefix/include/cartwright/*.h; do
    cc -std=c11 -pedantic -Wall -Werror -Iprefix/include -fsyntax-only -x c "$header"
done
examples=prefix/share/doc/cartwright/examples
cc -Wall -Wextra -Werror "$examples/generate.c" "${flags[@]}" -o generate
./generate
cc -Wall -Wextra -Werror "$examples/mazes.c" "${flags[@]}" -o mazes
./mazes maze | grep -q 'proved' || fail "the mazes were not proved"
prefix/bin/cartwright check maze --witnesses route >/dev/null
prefix/bin/cartwright run maze.gb --inputs route/solution.inputs 2>&1 | grep -q 'in "Daylight"' || fail "the mazes' ROM was not won"

mkdir user
cat >user/CMakeLists.txt <<CMAKE
cmake_minimum_required(VERSION 3.22)
project(user C)
find_package(cartwright REQUIRED)
add_executable(step_shared $work/$examples/step.c)
target_link_libraries(step_shared cartwright::cartwright)
add_executable(step_static $work/$examples/step.c)
target_link_libraries(step_static cartwright::static)
CMAKE
cmake -S user -B user/build -G Ninja -DCMAKE_PREFIX_PATH="$work/prefix" >/dev/null
cmake --build user/build >/dev/null
unset LD_LIBRARY_PATH
diff <(user/build/step_shared "mon jeu é.gb") <(user/build/step_static "mon jeu é.gb" | grep .) || fail "the two libraries differ"
! ldd user/build/step_static | grep libcartwright || fail "the static example needs the shared library"

cpack --config "$build/CPackConfig.cmake" -B "$work/package" >/dev/null
dpkg-deb --field package/*.deb Depends >depends
grep -q libjansson depends || fail "the package does not depend on its libraries"
! grep -E 'sdcc|clang' depends || fail "the package depends on a compiler"
dpkg-deb -x package/*.deb root
makes_a_game root/usr/bin/cartwright packaged
zgrep -q 'playtest' root/usr/share/man/man1/cartwright.1.gz || fail "the manual page lacks the commands"
notices=root/usr/share/doc/cartwright/copyright
grep -q 'SIL OPEN FONT LICENSE Version 1.1' $notices || fail "the package lacks the fonts' licence"
fonts=$(grep -aoE 'fonts/[A-Za-z-]+\.[ot]tf' root/usr/bin/cartwright | sort -u)
for font in $fonts; do
    grep -A1 -xF "${font#fonts/}" $notices | grep -q Copyright || fail "the package lacks the notice of $font"
done
bash -n root/usr/share/bash-completion/completions/cartwright
cmp root/usr/lib/python3/dist-packages/cartwright/env.py "$source/python/cartwright/env.py"
cmp root/usr/lib/python3/dist-packages/cartwright_gym/env.py "$source/python/cartwright_gym/env.py"
