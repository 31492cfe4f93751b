#!/bin/sh
# Usage: sbatch slurm.sh FOLDER [BATCH OPTIONS]
# Each task of the array finds its shard in Slurm's environment. After a time limit or a lost node, submit it again.
#SBATCH --job-name=cartwright
#SBATCH --array=1-20
#SBATCH --cpus-per-task=1
#SBATCH --time=00:30:00
folder=$1
shift
exec cartwright batch --seeds 1..10000 -o "$folder" "$@"
