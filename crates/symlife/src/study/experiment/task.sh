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
  scontrol requeue "$job"
fi
exit "$status"
