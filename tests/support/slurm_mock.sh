# shellcheck shell=bash
# Puts stand-ins for Slurm's commands on PATH, for what a real one-node cluster cannot be made to
# do. Their messages and columns are those of Slurm 22.05. Source it after cli.sh.
#
# sbatch runs the tasks at once, and misbehaves as $MISHAP says. $MOCK/queue is what squeue lists,
# and $MOCK/calls has a line for each call of sbatch and scancel.

export MOCK=$PWD/mock
mkdir -p "$MOCK/bin"
export PATH=$MOCK/bin:$PATH

cat >"$MOCK/bin/sbatch" <<'SCRIPT'
#!/usr/bin/env bash
echo "sbatch $*" >>"$MOCK/calls"
job=$((100 + $(grep -c ^sbatch "$MOCK/calls")))
for word; do
    case $word in
    --job-name=*) name=${word#*=} ;;
    --array=*) ranges=${word#*=} ;;
    esac
done
script=${*: -2:1} offset=${*: -1} indices=()
for range in ${ranges//,/ }; do
    indices+=($(seq "${range%-*}" "${range#*-}"))
done
cp "$script" "$MOCK/script"

# enter STATE EXIT_CODE REASON
enter() {
    echo "$job|$index|$1|$2|node7|$name|$3" >>"$MOCK/queue"
}

run_task() {
    SLURM_ARRAY_JOB_ID=$job SLURM_ARRAY_TASK_ID=$index SLURMD_NODENAME=node7 \
        sh "$MOCK/script" "$offset"
}

run_and_enter() {
    if run_task; then enter COMPLETED 0 None; else enter FAILED $(($? << 8)) NonZeroExitCode; fi
}

if [ "${MISHAP:-}" = limit ] && [ ${#indices[@]} -gt 2 ]; then
    echo "sbatch: error: QOSMaxSubmitJobPerUserLimit" >&2
    echo "sbatch: error: Batch job submission failed: Job violates accounting/QOS policy" >&2
    exit 1
fi
eval "${BEFORE_TASKS:-}"
for index in "${indices[@]}"; do
    case ${MISHAP:-} in
    forget) run_task ;;
    pend) enter PENDING 0 JobHeldAdmin ;;
    hold) enter PENDING 0 "launch failed requeued held" ;;
    timeout) if [ $((offset + index)) = 1 ]; then enter TIMEOUT 15 TimeLimit; else run_and_enter; fi ;;
    signal) enter FAILED "$EXIT_CODE" JobLaunchFailure ;;
    no-answer) run_task && enter RUNNING 0 None ;;
    *) run_and_enter ;;
    esac
done
eval "${AFTER_TASKS:-}"
if [ "${MISHAP:-}" = no-answer ]; then
    echo "sbatch: error: Batch job submission failed: Socket timed out on send/recv operation" >&2
    exit 1
fi
echo "sbatch: 12 hours of this month's allowance are left" >&2
echo "$job;cluster"
SCRIPT

# A running job of ours has ended by the next listing.
cat >"$MOCK/bin/squeue" <<'SCRIPT'
#!/usr/bin/env bash
echo >>"$MOCK/listings"
eval "${BEFORE_LISTING:-}"
echo "ARRAY_JOB_ID|ARRAY_TASK_ID|STATE|EXIT_CODE|EXEC_HOST|NAME|REASON"
cat "$MOCK/queue"
sed -i '/|keylathe-/s/RUNNING/COMPLETED/' "$MOCK/queue"
SCRIPT

cat >"$MOCK/bin/scancel" <<'SCRIPT'
#!/usr/bin/env bash
echo "scancel $*" >>"$MOCK/calls"
name='[^|]*'
for word; do
    [[ $word != --name=* ]] || name=${word#*=}
done
sed -Ei "/\|$name\|/s/PENDING|RUNNING/CANCELLED/" "$MOCK/queue"
SCRIPT
chmod +x "$MOCK"/bin/*

reset_mock() {
    : >"$MOCK/queue"
    : >"$MOCK/calls"
    : >"$MOCK/listings"
}
reset_mock

expect_submissions() {
    [ "$(grep -c ^sbatch "$MOCK/calls")" = "$1" ] || fail "not $1 submissions: $(cat "$MOCK/calls")"
}
