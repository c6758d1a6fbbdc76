"""The pieces' rules and a search over them, written again to check `movement/` and the generators.

It takes the maze as JSON, and imports nothing from the project.
"""

from collections import defaultdict, deque

OFFSETS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


class PlainSearch:
    def __init__(self, maze):
        rows = enumerate(maze["rows"])
        self.floor = {(r, c) for r, row in rows for c, it in enumerate(row) if it == "."}
        self.goal = tuple(maze["goal"])
        self.checkpoints = {tuple(it) for it in maze.get("checkpoints", [])}
        self.key_for = {tuple(it["door"]): tuple(it["key"]) for it in maze.get("doors", [])}
        self.pickups = self.checkpoints | set(self.key_for.values())
        pairs = [tuple(map(tuple, pair)) for pair in maze.get("portals", [])]
        self.twins = dict(pairs) | {b: a for a, b in pairs}
        self.arrows = {tuple(it["at"]): it["dir"] for it in maze.get("gates", [])}
        self.ice = {tuple(it) for it in maze.get("ice", [])}

        self.start = tuple(maze["start"]), frozenset(), None
        self.parent, self.sources = {self.start: None}, defaultdict(list)
        queue = deque([self.start])
        while queue:
            state = queue.popleft()
            for onward in self.onward(state):
                self.sources[onward].append(state)
                if onward not in self.parent:
                    self.parent[onward] = state
                    queue.append(onward)

    def is_open(self, tile, way, held):
        target = tile[0] + OFFSETS[way][0], tile[1] + OFFSETS[way][1]
        is_locked = target in self.key_for and self.key_for[target] not in held
        follows_arrows = all(self.arrows.get(it, way) == way for it in (tile, target))
        return target if target in self.floor and follows_arrows and not is_locked else None

    def is_done(self, state):
        return state[0] == self.goal and self.checkpoints <= state[1]

    def onward(self, state):
        tile, held, sliding = state
        for way in [] if self.is_done(state) else [sliding] if sliding else OFFSETS:
            if target := self.is_open(tile, way, held):
                slides = target in self.ice and self.is_open(target, way, held)
                picked = self.pickups & {target}
                yield self.twins.get(target, target), held | picked, way if slides else None

    def best_path(self):
        state, path = next(filter(self.is_done, self.parent), None), []
        while state:
            path.append(state[0])
            state = self.parent[state]
        return path[::-1]

    def has_trap(self):
        can_finish = set(filter(self.is_done, self.parent))
        queue = list(can_finish)
        for state in queue:
            queue += (new := set(self.sources[state]) - can_finish)
            can_finish |= new
        return len(can_finish) < len(self.parent)

    def fewest_presses(self):
        presses, queue = {self.start: 0}, deque([self.start])
        while not self.is_done(state := queue.popleft()):
            for stop in self.onward(state):
                while stop[2]:
                    (stop,) = self.onward(stop)
                if stop not in presses:
                    presses[stop] = presses[state] + 1
                    queue.append(stop)
        return presses[state]
