#!/bin/sh
# Usage: parallel.sh SHARDS FOLDER [BATCH OPTIONS]
# To use other machines that share the folder, set PARALLEL='--sshloginfile hosts --workdir .'.
shards=$1 folder=$2
shift 2
seq "$shards" | parallel --quote cartwright batch --seeds 1..10000 --jobs 1 --shard "{}/$shards" -o "$folder" "$@"
