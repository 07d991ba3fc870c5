#!/usr/bin/env bash
# --executor slurm when the cluster or the input misbehaves, against stand-ins for Slurm's commands.
# shellcheck disable=SC2016 # the stand-ins expand their hooks themselves
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=../support/slurm_mock.sh
source "$root/tests/support/slurm_mock.sh"

cp -r "$root/examples/dom-and" design
work=(tvla design -n 3000 --json)
keylathe "${work[@]}" >local.json
on_slurm=("$KEYLATHE" "${work[@]}" --executor slurm --shards 1 -o out)

start_case() {
    echo "$1"
    rm -rf out
    reset_mock
}

expect_local_result() {
    expect_exit 0 "$1" "${on_slurm[@]}" "${@:2}"
    cmp stdout local.json || fail "the result differs from the local one"
}

start_case "Mistakes show before anything is submitted."
expect_exit 3 "package slurm-client" env PATH=/nowhere "${on_slurm[@]}"
expect_exit 2 "takes local or slurm, not 'pbs'" keylathe "${work[@]}" --executor pbs
expect_exit 2 "--shards needs --executor slurm" keylathe "${work[@]}" --shards 4
expect_exit 2 "--save-traces needs a single process" "${on_slurm[@]}" --save-traces traces.npy
expect_exit 2 "--shard needs a single process" "${on_slurm[@]}" --shard 1/2
expect_exit 2 "long flags" "${on_slurm[@]}" --sbatch "-p short"
expect_exit 2 "long flags" "${on_slurm[@]}" --sbatch "--partition=short --time=5"
expect_exit 2 "cannot pass on --array" "${on_slurm[@]}" --sbatch arr=1-9
BEFORE_LISTING='echo no slurm.conf; exit 1' expect_exit 3 "no slurm.conf" "${on_slurm[@]}"
BEFORE_LISTING='exit 0' expect_exit 3 "no table of jobs" "${on_slurm[@]}"
expect_submissions 0

start_case "A limit on submitted jobs is met with smaller arrays. Flags reach sbatch and the task."
MISHAP=limit expect_local_result "limits submitted jobs" --shards 3 -j 2 --sbatch "comment=a b" \
    --sbatch --mem=1G
expect_text "$MOCK/calls" "--comment=a b --mem=1G"
expect_text "$MOCK/calls" "--cpus-per-task=2"
expect_text "$MOCK/script" "--jobs=2"

echo "Finished shards are kept, and a damaged one is made again."
reset_mock
truncate -s -1 out/slurm/*/tvla-2-of-3.shard
expect_local_result "2 of 3 shards are done already" --shards 3
expect_submissions 1

echo "Those of another seed or another design are not taken."
expect_exit 0 "0 of 3 shards are done already" "${on_slurm[@]}" --shards 3 --seed 2
echo >>design/design.json
expect_local_result "0 of 3 shards are done already" --shards 3

start_case "Nor are those of a design that changes during the run."
BEFORE_TASKS='echo >>design/design.json' expect_exit 3 "differ in design.json" \
    "${on_slurm[@]}" --retries 0

start_case "A submission that gets no answer, but arrived, is not repeated."
MISHAP=no-answer expect_local_result "adopted 1 shard"
expect_submissions 1

start_case "A forgotten job's file may show late. Another job with its number is left alone."
echo "101|0|RUNNING|0|node7|other|None" >"$MOCK/queue"
AFTER_TASKS='cp -r out out.seen; rm out/slurm/*/*.shard out/slurm/*/*.log' \
    BEFORE_LISTING='[ "$(wc -l <"$MOCK/listings")" != 3 ] || cp -r out.seen/slurm/tvla* out/slurm' \
    MISHAP=forget expect_local_result "1 of 1 shards done"
expect_submissions 1
expect_text "$MOCK/queue" "RUNNING"

start_case "A file that never shows is an error."
AFTER_TASKS='rm out/slurm/*/*.shard' expect_exit 3 "raise --file-wait" \
    "${on_slurm[@]}" --file-wait 0 --retries 0

start_case "Bad input is not retried, even when only the log tells of it."
BEFORE_TASKS='mv design away' AFTER_TASKS='mv away design' MISHAP=forget \
    expect_exit 2 "shard 1 of 1 failed 1 time: exit status 2" "${on_slurm[@]}"
expect_submissions 1
expect_text "$(sed -n 's/.*its log is //p' stderr)" "design"

start_case "A node that lacks the folder or the program is named."
BEFORE_TASKS='rm out/slurm/*/job.sh' expect_exit 3 "node7 cannot enter the working folder or write" \
    "${on_slurm[@]}" --file-wait 0 --retries 0
BEFORE_TASKS='sed -i s,^program=,program=/absent, "$MOCK/script"' \
    expect_exit 3 "node7 has no program" "${on_slurm[@]}" --retries 0

start_case "A script that is killed is told from one that exits."
for code in 9 0:9; do
    MISHAP=signal EXIT_CODE=$code expect_exit 3 "on node7 by signal 9" "${on_slurm[@]}" --retries 0
done

start_case "A job that Slurm holds after a failed launch is replaced, but not for ever."
MISHAP=hold expect_exit 3 "failed 2 times" "${on_slurm[@]}" --retries 1
expect_submissions 2

# signal_in_submission SIGNAL STATUS
signal_in_submission() {
    MISHAP=pend AFTER_TASKS="kill -$1 \$(cat caller)" expect_exit "$2" "" \
        sh -c 'echo $$ >caller; exec env --default-signal "$@"' sh "${on_slurm[@]}"
}

for signal in TERM HUP; do
    start_case "SIG$signal during the submission cancels the job."
    signal_in_submission "$signal" $((128 + $(kill -l "$signal")))
    expect_text stderr "the same command resumes"
    expect_text "$MOCK/queue" CANCELLED
done

start_case "The jobs of a killed call with other settings are cancelled."
signal_in_submission KILL 137
expect_text "$MOCK/queue" PENDING
expect_local_result "cancelled other jobs" --sbatch partition=other
! grep adopted stderr || fail "a job with other settings was adopted"
expect_text "$MOCK/queue" CANCELLED

start_case "A sweep outlives a point that fails for good, and the next call tries only that one."
sweep=(explore trivium "bits=1,2" -n 8 --json)
keylathe "${sweep[@]}" -o local >local.json 2>stderr
on_slurm=(env "XDG_CACHE_HOME=$scratch/login-cache" "$KEYLATHE" "${sweep[@]}" --executor slurm -o out)
export NODE_CACHE=${XDG_CACHE_HOME:-$HOME/.cache} BEFORE_TASKS='export XDG_CACHE_HOME=$NODE_CACHE'
MISHAP=timeout expect_exit 3 "1 of 2 points failed" "${on_slurm[@]}"
expect_submissions 3
expect_json out/results.json '.points[0].status == "ok"
    and (.points[1].status | test("failed 3 times.*TIMEOUT.*task-2-job-103.log"))'
expect_local_result "1 of 2 shards are done already"

start_case "Points in the cache need no job."
expect_exit 0 "2 of 2 shards are done already" keylathe "${sweep[@]}" --executor slurm -o out
expect_submissions 0
