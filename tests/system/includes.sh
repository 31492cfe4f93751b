#!/bin/bash
# Usage: includes.sh CHECKER
# The check of includes passes a tree that is in order, and names each way of breaking it.
set -euo pipefail
checker=$1
tree=$(mktemp -d)
trap 'rm -rf "$tree"' EXIT

put() { mkdir -p "$(dirname "$tree/$1")" && printf '%s\n' "$2" >>"$tree/$1"; }

start() {
    rm -rf "$tree/src" "$tree/engine"
    put src/layers.txt $'# Lowest first\nengine/*\nlow/a\nlow/b\n\nhigh'
    put engine/one/one.h '#include "../two/two.h"'
    put engine/two/two.h '#include "../one/one.h"'
    put src/low/a/a.h '#include "engine/one/one.h"'
    put src/low/b/b.h '#include "low/a/a.h"'
    put src/high/high.h $'#include "cartwright/base.h"\n#include "low/b/b.h"\n#include <stdio.h>'
}

# Usage: refused FILE LINE MESSAGE
refused() {
    local said
    start
    put "$1" "$2"
    if said=$("$checker" "$tree") || [[ $said != *"$3"* ]]; then
        echo "With '$2' in $1, expected a failure with '$3', and got: $said"
        exit 1
    fi
}

start
"$checker" "$tree"
refused src/low/a/a.h '#include "high/high.h"' 'src/low/a/a.h:2: includes high/high.h, but high comes after low/a'
refused src/low/a/a.c '#include "low/b/b.h"' 'low/b comes after low/a'
refused src/low/a/a.c '#include "../b/b.h"' 'low/b comes after low/a'
refused src/low/a/a.c ' #  include <high/high.h>' 'high comes after low/a'
refused engine/one/one.c '#include "low/a/a.h"' 'low/a comes after engine/one'
refused src/new/new.c '' 'src/new/new.c: its folder is not listed'
refused src/high/sub/sub.c '' 'src/high/sub/sub.c: its folder is not listed'
refused src/layers.txt low/a 'low/a is listed twice'
refused src/layers.txt low/c 'low/c is apart from the rest of low'
