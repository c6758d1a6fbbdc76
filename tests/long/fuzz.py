"""Fuzz for minutes: python -m tests.long.fuzz files|messages [MINUTES] [SEED]"""

import sys
import time
from random import Random

from tests.support.fuzzing import fuzz_a_file, fuzz_a_room


def main(target, minutes="10", first_seed="0"):
    fuzz = {"files": fuzz_a_file, "messages": fuzz_a_room}[target]
    until, seed, faults = time.monotonic() + 60 * float(minutes), int(first_seed), 0
    while time.monotonic() < until and faults < 10:
        try:
            fuzz(Random(seed))
        except Exception as fault:
            faults += 1
            print(f"seed {seed}: {fault!r:.400} from {fault.__cause__!r:.200}", flush=True)
        seed += 1
    print(f"{target}: {seed - int(first_seed):,} cases, {faults} faults")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
