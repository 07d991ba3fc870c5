# shellcheck shell=bash
# A real one-node Slurm for a test. Source this first, in the place of cli.sh: it starts the test
# again in namespaces of its own. With a private network, configuration and key it cannot reach a
# cluster that the machine belongs to, and the kernel ends every daemon when the test ends.

skip_slurm() {
    echo "skipped: $*"
    exit 77
}

enter_namespaces() {
    local program isolate=(unshare --net --uts --pid --fork --kill-child --mount-proc)
    for program in unshare setpriv hostname ip munged slurmctld slurmd sbatch; do
        command -v "$program" >/dev/null || skip_slurm "$program is not installed"
    done
    # Daemons that took themselves for root would call setgroups(), which a user's namespace denies.
    [ "$(id -u)" = 0 ] || isolate+=(--map-current-user --keep-caps)
    id -un >/dev/null 2>&1 || skip_slurm "Slurm needs a user who has a name"
    "${isolate[@]}" ip link set lo up 2>/dev/null || skip_slurm "this user may not make namespaces"
    KEYLATHE_TEST_ISOLATED=1 exec setpriv --pdeathsig KILL "${isolate[@]}" bash "$0"
}

PATH=$PATH:/usr/sbin:/sbin
if [ $$ != 1 ] || [ -z "${KEYLATHE_TEST_ISOLATED:-}" ]; then
    enter_namespaces
fi
# shellcheck source=../support/cli.sh
source "$(dirname "${BASH_SOURCE[0]}")/cli.sh"
unset "${!SLURM_@}" "${!SBATCH_@}" "${!SQUEUE_@}" "${!SCANCEL_@}"
cluster=$scratch/cluster
export SLURM_CONF=$cluster/slurm.conf

# The node claims four processors, whatever the machine has. `urgent` pre-empts `usual`.
write_slurm_conf() {
    cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$cluster/munge.socket
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
StateSaveLocation=$cluster/state
SlurmdSpoolDir=$cluster/spool
SlurmctldPidFile=$cluster/slurmctld.pid
SlurmdPidFile=$cluster/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1
SlurmdParameters=config_overrides
PreemptType=preempt/partition_prio
PreemptMode=REQUEUE
ReturnToService=2
MessageTimeout=5
MaxArraySize=4
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4
PartitionName=usual Nodes=localhost Default=YES MaxTime=60 PriorityTier=1
PartitionName=urgent Nodes=localhost PriorityTier=2 PreemptMode=OFF
CONF
}

node_is_idle() {
    [ "$(sinfo --noheader --partition=usual --format=%t 2>/dev/null)" = idle ]
}

start_controller() {
    slurmctld -D >>"$cluster/slurmctld.log" 2>&1 &
    controller=$!
}

stop_controller() {
    kill "$controller"
    wait "$controller"
}

start_cluster() {
    mkdir -p "$cluster/state" "$cluster/spool"
    hostname localhost # which every machine resolves without a network
    ip link set lo up
    # Slurm looks up no address on a machine that has only 127.0.0.1.
    ip address add 127.0.0.2/8 dev lo
    (umask 077 && head -c 128 /dev/urandom >"$cluster/munge.key")
    munged --foreground --force --key-file="$cluster/munge.key" --socket="$cluster/munge.socket" \
        --pid-file="$cluster/munge.pid" --seed-file="$cluster/munge.seed" \
        >"$cluster/munged.log" 2>&1 &
    eventually test -S "$cluster/munge.socket"
    write_slurm_conf
    start_controller
    slurmd -D >"$cluster/slurmd.log" 2>&1 &
    eventually node_is_idle
}
