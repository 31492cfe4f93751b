#!/bin/sh
# Usage: mpi.sh RANKS FOLDER [BATCH OPTIONS]
# Each rank finds its shard in mpirun's environment. Ranks never talk to each other, so Cartwright needs no MPI library.
ranks=$1 folder=$2
shift 2
exec mpirun -n "$ranks" cartwright batch --seeds 1..10000 --jobs 1 -o "$folder" "$@"
