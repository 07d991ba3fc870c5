# shellcheck shell=bash
# Puts a Yosys on PATH that misbehaves as $FAULT says, but only for a core with width=16.
# Source it after cli.sh.

mkdir faulty
cat >faulty/yosys <<'SCRIPT'
#!/usr/bin/env bash
if grep -qs 'width=16' source*.v; then
    read -r _ _ _ owner _ <"/proc/$PPID/stat" # our parent is only the keeper
    case ${FAULT:-} in
    kill) kill -KILL "$owner" ;;
    complain) echo "ERROR: $COMPLAINT" && exit 1 ;;
    invert) sed -i 's/assign block_o = /&~/' source*.v ;;
    hang)
        sleep 600 &
        echo "$owner $$ $!" >"$HANGING_PROCESSES"
        wait
        ;;
    esac
fi
exec "$REAL_YOSYS" "$@"
SCRIPT
chmod +x faulty/yosys
REAL_YOSYS=$(command -v yosys)
export REAL_YOSYS HANGING_PROCESSES=$PWD/hanging PATH=$PWD/faulty:$PATH
