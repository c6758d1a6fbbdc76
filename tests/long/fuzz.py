"""Fuzz for minutes, in 2 GB of memory: python -m tests.long.fuzz TARGET [MINUTES] [SEED]

A TARGET is messages, files, or one kind of file: listings, line-art, grids, pictures or svg.
"""

import resource
import sys
import time
from functools import partial
from random import Random

from tests.support.fuzzing import PARSERS, fuzz_a_file, fuzz_a_room


def main(target, minutes="10", first_seed="0"):
    resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))
    fuzz = fuzz_a_room if target == "messages" else partial(fuzz_a_file, samples=PARSERS[target])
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
