#!/usr/bin/env bash
# --executor slurm on a real Slurm: equal results, lost tasks, Ctrl-C, kill -9 and resuming.
# shellcheck source=../support/slurm.sh
source "$(dirname "$0")/../support/slurm.sh"
start_cluster

# Every task asks Yosys for its version. This one holds task N there while gates/N exists.
REAL_YOSYS=$(command -v yosys)
export REAL_YOSYS GATES=$scratch/gates
mkdir "$GATES" tools
cat >tools/yosys <<'SCRIPT'
#!/bin/sh
if [ -n "${SLURM_JOB_NAME:-}" ]; then
    task=$((${SLURM_JOB_NAME##*-} + SLURM_ARRAY_TASK_ID + 1))
    [ ! -e "$GATES/$task" ] || echo "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID" >"$GATES/$task.job"
    while [ -e "$GATES/$task" ]; do sleep 0.1; done
fi
exec "$REAL_YOSYS" "$@"
SCRIPT
chmod +x tools/yosys
PATH=$PWD/tools:$PATH

# shellcheck disable=SC2016 # none of it may be expanded
awkward='a b'\''"%j%%\$(touch ran) `touch ran`'$'\r\n''#SBATCH --hold'$'\n'
mkdir "$awkward"
cd "$awkward"
cp -r "$root/examples/dom-and" "$awkward"
# The user's own filters and habits must not blind us.
export SQUEUE_PARTITION=urgent SCANCEL_STATE=SUSPENDED SBATCH_WAIT=1

slurm() {
    env -u SQUEUE_PARTITION -u SCANCEL_STATE -u SBATCH_WAIT "$@"
}

only_other_job_is_left() {
    [ "$(slurm squeue --noheader --states=pending,running --format=%j)" = other ]
}

# run_locally NAME WORD...: keeps the result and the exit status that Slurm's must equal.
run_locally() {
    local_status=0
    keylathe "${@:2}" --json -o "$1.local" >"$1.json" 2>local.log || local_status=$?
    [ "$local_status" -le 1 ] || fail "${*:2}: $(cat local.log)"
}

# begin NAME WORD...: starts the command on Slurm, in a process group of its own.
begin() {
    rm -f "$1.log"
    setsid env --default-signal=INT "$KEYLATHE" "${@:2}" --executor slurm --json -o "$1" \
        >"$1.out" 2>"$1.log" &
    caller=$!
}

# finish NAME STATUS
finish() {
    local status=0
    wait "$caller" || status=$?
    [ "$status" = "$2" ] || fail "$1 exited with $status, not $2: $(cat "$1.log")"
}

finish_as_locally() {
    finish "$1" "$local_status"
    cmp "$1.json" "$1.out" || fail "$1 differs from the local run"
    diff -r -x slurm "$1.local" "$1" || fail "the files of $1 differ from the local run's"
}

hold_task() {
    rm -f "$GATES/$1.job"
    touch "$GATES/$1"
}

# Leaves the task's job in $held.
await_held_task() {
    eventually test -s "$GATES/$1.job"
    held=$(cat "$GATES/$1.job")
    rm "$GATES/$1.job"
}

has_shards() {
    [ "$(find "$2" -name '*.shard' -printf x)" = "$1" ]
}

echo "tvla, with more shards than an array holds, in folders with awkward names."
leakage=(tvla "$awkward" -n 3000 --no-masks --seed 5)
run_locally "leak$awkward" "${leakage[@]}"
begin "leak$awkward" "${leakage[@]}" --shards 5
finish_as_locally "leak$awkward"
has_shards xxxxx "leak$awkward" || fail "five shards were not made"
[ -z "$(find "$scratch" -name ran)" ] || fail "a folder's name was run as a command"

echo "fault, whose task is killed and then pre-empted."
keylathe generate trivium bits=4 -o core 2>/dev/null
faults=(fault core -n 1000)
run_locally faults "${faults[@]}"
hold_task 2
begin faults "${faults[@]}" --shards 2
await_held_task 2
slurm scancel --full --signal=KILL "$held"
await_held_task 2
slurm sbatch --partition=urgent --cpus-per-task=4 --output=/dev/null --wrap=true >/dev/null
eventually grep -q "trying shard 2 again: Slurm ended it as PREEMPTED" faults.log
rm "$GATES/2"
finish_as_locally faults
[ "$(grep -c 'trying shard 2 again' faults.log)" = 2 ] || fail "not two retries: $(cat faults.log)"

echo "cpa, in rounds. Its first is held while the controller restarts."
keylathe generate firmware routine=aes-reference cpu=cortex-m3 -o firmware 2>/dev/null
attack=(cpa firmware -n 600 --steps 0:400 --leakage weight --model first)
run_locally attack "${attack[@]}"
printf '#!/bin/sh\n[ -e released ] || set -- --hold "$@"\nexec %q "$@"\n' "$(command -v sbatch)" \
    >"$scratch/tools/sbatch"
chmod +x "$scratch/tools/sbatch"
begin attack "${attack[@]}" --shards 2
eventually grep -qs "waits for: JobHeldUser" attack.log
stop_controller
eventually grep -q "waiting for the controller" attack.log
start_controller
touch released
eventually scontrol release "$(sed -n 's/.*submitted job \([0-9]*\).*/\1/p' attack.log)"
finish_as_locally attack
expect_text attack.log round-2

echo "explore: Ctrl-C cancels our jobs and no others, and writes the finished points."
slurm sbatch --hold --job-name=other --output=/dev/null --wrap=true >/dev/null
sweep=(explore trivium "bits=1,2,4" -n 8)
run_locally sweep "${sweep[@]}"
# Only the nodes have these points in their cache.
on_nodes=(--sbatch "export=ALL,XDG_CACHE_HOME=${XDG_CACHE_HOME:-$HOME/.cache}" --max-running 1)
export XDG_CACHE_HOME=$scratch/login-cache
hold_task 2
begin sweep "${sweep[@]}" "${on_nodes[@]}"
await_held_task 2
expect_exit 2 "another keylathe is running its jobs" keylathe "${sweep[@]}" --executor slurm -o sweep
[ "$(slurm squeue --noheader --states=running | wc -l)" = 1 ] || fail "--max-running 1 ran more"
kill -INT -- "-$caller"
finish sweep 130
only_other_job_is_left || fail "after Ctrl-C the queue has: $(slurm squeue)"
expect_json sweep/results.json '[.points[].status] == ["ok", "interrupted", "interrupted"]'

echo "The next call resumes. After kill -9, a third adopts its jobs."
begin sweep "${sweep[@]}" "${on_nodes[@]}"
await_held_task 2
expect_text sweep.log "1 of 3 shards are done already"
kill -KILL "$caller"
finish sweep 137
begin sweep "${sweep[@]}" "${on_nodes[@]}"
eventually grep -qs "adopted 2 shards" sweep.log
rm "$GATES/2"
finish_as_locally sweep
! grep submitted sweep.log || fail "adopted shards were submitted again"

echo "A job that can never start is an error, and is cancelled."
expect_exit 2 "can never start" keylathe "${leakage[@]}" --executor slurm --sbatch time=2:00:00
only_other_job_is_left || fail "the job that cannot start was left"
expect_exit 2 "invalid partition" keylathe "${leakage[@]}" --executor slurm --sbatch partition=none
