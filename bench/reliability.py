"""reliability.py ROOT FOLDER SEED: the campaigns of bench/reliability."""
import json
import os
import random
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

ROOT, WORK = Path(sys.argv[1]), Path(sys.argv[2])
KEYLATHE = os.environ.get("KEYLATHE", str(ROOT / "build/keylathe"))
RANDOM = random.Random(int(sys.argv[3]))
DISK = WORK / "disk"
SIGNALS = [signal.SIGINT, signal.SIGTERM, signal.SIGKILL]
Files = dict[str, bytes]


@dataclass
class Job:
    title: str
    words: list[str]
    key_file: str  # vouches for its folder; empty for a command that writes none
    kills: int
    disks: int = 0
    most_kib: int = 0  # a disk on which it just fits, or nearly
    status: int = 0
    seconds: float = 0


SMALL = str(ROOT / "tests/data/layout")
JOBS = [
    Job("`generate`", ["generate", "aes", "bus=apb"], "design.json", 30, 30, 400),
    Job("`synth`", ["synth", SMALL], "result.json", 24, 30, 900),
    Job("`synth --fpga ice40`", ["synth", "trivium", "--fpga", "ice40", "-n", "8"], "result.json",
        6, 8, 2500),
    Job("`tvla`", ["tvla", "trivium", "-n", "200"], "result.json", 12, 16, 1200),
    Job("`explore`", ["explore", "trivium", "bits=1,2", "-n", "8"], "results.json", 9, 8, 1500),
    Job("`layout`", ["layout", SMALL], "result.json", 9, 10, 1500),
    Job("`verify` on AVR", ["verify", "avr", "-n", "200"], "result.json", 12),
    Job("`soc`", ["soc", "soc"], "", 6),
]


def start(job: Job, place: Path) -> subprocess.Popen[bytes]:
    """Keeps the cache, the scratch folders and the output in `place`."""
    environment = os.environ | {"XDG_CACHE_HOME": str(place / "cache"), "CAMPAIGN": str(WORK),
                                "TMPDIR": str(place / "tmp"), "OBJCACHE": ""}
    output = ["-o", str(place / "out")] if job.key_file else []
    with open(WORK / "messages", "wb") as messages:
        return subprocess.Popen([KEYLATHE, *job.words, *output], cwd=WORK, env=environment,
                                stdout=subprocess.DEVNULL, stderr=messages, start_new_session=True,
                                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))


def survivors() -> list[int]:
    """Every descendant inherits the variable CAMPAIGN."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if f"CAMPAIGN={WORK}\0".encode() in (process / "environ").read_bytes():
                found.append(int(process.name))
        except OSError:
            pass
    return found


def count_survivors(seconds: float = 5) -> int:
    deadline = time.monotonic() + seconds
    while (left := survivors()) and time.monotonic() < deadline:
        time.sleep(0.05)
    for process in left:
        os.kill(process, signal.SIGKILL)
    return len(left)


def files_in(place: Path) -> Files:
    """A GDS file holds its date, so only its length is compared."""
    files = {}
    out = place / "out"
    for path in out.rglob("*"):
        name = str(path.relative_to(out))
        if path.is_file() and not name.startswith(("keylathe-", ".keylathe-")):
            files[name] = path.read_bytes()
    if "chip.gds" in files:
        files["chip.gds"] = bytes(len(files["chip.gds"]))
    return files


def is_wrong(job: Job, found: Files, right: Files) -> bool:
    if job.key_file == "results.json" and job.key_file in found:
        # An interrupted or failed sweep says so, and each of its finished points must be right.
        points = [json.loads(files[job.key_file])["points"] for files in (found, right)]
        return any(point["status"] == "ok" and point["area_um2"] != twin["area_um2"]
                   for point, twin in zip(*points))
    lacks_files = job.key_file in found and set(right) - set(found) - {"report.html"}
    return bool(lacks_files) or any(right.get(name) != content for name, content in found.items())


def has_leftovers(place: Path) -> bool:
    """A folder that is kept for its log has an empty owner file."""
    return any(path.stat().st_size > 0 for path in place.rglob("keylathe-owner"))


def judge(job: Job, place: Path, right: Files, tally: Counter[str]) -> None:
    """Looks at what a faulted run left, and at a second run over that."""
    tally["survivors"] += count_survivors()
    if not job.key_file:
        return
    tally["wrong"] += is_wrong(job, files_in(place), right)
    is_mended = start(job, place).wait() == job.status and files_in(place) == right
    if not is_mended or has_leftovers(place):
        tally["not mended"] += 1
        print(job.title, (WORK / "messages").read_text(), file=sys.stderr)


def empty(place: Path) -> Path:
    place.mkdir(exist_ok=True)
    for path in place.iterdir():
        shutil.rmtree(path)
    return place


def kill_at_random(job: Job, right: Files, tally: Counter[str]) -> None:
    for trial in range(job.kills):
        run = start(job, empty(WORK / "killed"))
        time.sleep(RANDOM.uniform(0, job.seconds))
        number = SIGNALS[trial % len(SIGNALS)]
        (os.killpg if trial % 2 else os.kill)(run.pid, number)
        tally["killed"] += run.wait() == -number
        judge(job, WORK / "killed", right, tally)


def resize_disk(kib: int) -> None:
    subprocess.run(["mount", "-o", f"remount,size={kib}k", DISK], check=True)


def fill_now_and_then(is_done: threading.Event, seed: float) -> None:
    """Another program takes all the room, for a few milliseconds at a time."""
    moments = random.Random(seed)
    while not is_done.wait(moments.uniform(0, 0.4)):
        room = os.statvfs(DISK)
        with open(DISK / "ballast", "wb") as ballast:
            try:
                os.posix_fallocate(ballast.fileno(), 0, room.f_bavail * room.f_frsize)
            except OSError:
                pass
        time.sleep(moments.uniform(0, 0.02))
        (DISK / "ballast").unlink()


def run_on_small_disks(job: Job, right: Files, tally: Counter[str]) -> None:
    """Half of the disks are too small or barely enough; the others fill up now and then."""
    for trial in range(job.disks):
        empty(DISK)
        is_done = threading.Event()
        filler = threading.Thread(target=fill_now_and_then, args=(is_done, RANDOM.random()))
        resize_disk(4 * job.most_kib if trial % 2 else RANDOM.randint(4, job.most_kib))
        run = start(job, DISK)
        if trial % 2:
            filler.start()
        status = run.wait()
        is_done.set()
        if trial % 2:
            filler.join()
        tally["refused"] += status == 3
        if status != 3 and (status != job.status or files_in(DISK) != right):
            tally["wrong"] += 1
            print(job.title, status, (WORK / "messages").read_text(), file=sys.stderr)
        resize_disk(1 << 18)
        judge(job, DISK, right, tally)


def check_the_checks() -> None:
    """Each check must catch a planted fault."""
    stray = subprocess.Popen(["sleep", "60"], env={"CAMPAIGN": str(WORK)})
    assert count_survivors(0.2) == 1
    stray.wait()
    right = {"result.json": b"1", "netlist.v": b"2"}
    assert is_wrong(JOBS[1], right | {"netlist.v": b""}, right)
    assert is_wrong(JOBS[1], {"result.json": b"1"}, right)
    (empty(WORK / "planted") / "keylathe-owner").write_text("machine")
    assert has_leftovers(WORK / "planted")


def prepare() -> None:
    DISK.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "none", DISK], check=True)
    for folder, words in (("trivium", "trivium bits=1"), ("soc", "soc core=aes"),
                          ("avr", "firmware routine=aes-reference cpu=avr")):
        subprocess.run([KEYLATHE, "generate", *words.split(), "-o", WORK / folder], check=True,
                       stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def main() -> int:
    check_the_checks()
    prepare()
    print("| Command | Signals sent | Ended by them | Small disks | Ended with status 3 "
          "| Processes left | Wrong outputs | Not mended by the next run |\n" + "|---" * 8 + "|")
    faults = 0
    for job in JOBS:
        began = time.monotonic()
        job.status = start(job, empty(WORK / "right")).wait()
        job.seconds = time.monotonic() - began
        assert job.status in (0, 1), (WORK / "messages").read_text()
        right = files_in(WORK / "right")
        tally: Counter[str] = Counter()
        kill_at_random(job, right, tally)
        run_on_small_disks(job, right, tally)
        bad = [tally["survivors"], tally["wrong"], tally["not mended"]]
        cells: list[object] = [job.title, job.kills, tally["killed"], job.disks, tally["refused"]]
        cells += bad if job.key_file else (bad[0], "-", "-")
        print("|", " | ".join(map(str, cells)), "|", flush=True)
        faults += sum(bad)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
