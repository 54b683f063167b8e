# Evolves and analyses one run. $1 is the place in runs.txt of this array's first task.
run=$(sed -n "$(($1 + SLURM_ARRAY_TASK_ID + 1)){p;q;}" <"$experiment/slurm/runs.txt")
"${symlife[@]}" experiment --out="$experiment" --only="$run" &
child=$!

# Slurm sends USR1 to this shell shortly before the time limit. Either signal makes symlife save and stop.
out_of_time=
trap 'out_of_time=yes; kill -USR1 "$child"' USR1
trap 'kill -TERM "$child"' TERM

# A signal ends a wait early.
while kill -0 "$child" 2>/dev/null; do wait "$child"; done
wait "$child"
status=$?

if [[ $out_of_time && $status -gt 128 ]]; then
  echo "Saved before the time limit. Requeueing." >&2
  # The bare job id of an array's last task would requeue the whole array.
  scontrol requeue "${SLURM_ARRAY_JOB_ID}_${SLURM_ARRAY_TASK_ID}"
fi
exit "$status"
