#!/bin/bash
#SBATCH --job-name=vantage
#SBATCH --cpus-per-task=2
#SBATCH --mem=2G
#SBATCH --time=04:00:00
#
# As a job array this runs one shard of `vantage batch` per task. As a plain job it merges the shards.
#
#   shards=$(sbatch --parsable --array=1-8 batch.sbatch ROOT --out OUT)
#   sbatch --dependency="afterany:$shards" batch.sbatch ROOT --out OUT
#
# The arguments go to `vantage batch`. VANTAGE names the program if it is not on the PATH.
set -euo pipefail

part=(--merge)
if [[ -n ${SLURM_ARRAY_TASK_ID:-} ]]; then
  part=(--shard "$((SLURM_ARRAY_TASK_ID - SLURM_ARRAY_TASK_MIN + 1))/$SLURM_ARRAY_TASK_COUNT")
fi
exec "${VANTAGE:-vantage}" batch "$@" "${part[@]}" --threads "${SLURM_CPUS_PER_TASK:-1}"
