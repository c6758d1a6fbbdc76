// Runs movement.json through the browser's rules, inside the page.
async (cases) => {
  const load = (name) => import(new URL(`game/${name}.js`, document.querySelector("script").src));
  const { KnownMaze } = await load("known_maze");
  const { Runner } = await load("runner");
  const { DIRECTIONS, Movement } = await load("movement");

  function mazeOf(rows) {
    const tiles = rows.flatMap((row, r) => [...row].map((symbol, c) => ({ symbol, at: [r, c] })));
    const [start, goal] = [..."SG"].map((end) => tiles.find(({ symbol }) => symbol === end).at);
    const all = (wanted) => tiles.filter(({ symbol }) => symbol === wanted).map(({ at }) => at);
    const pieces = {
      checkpoints: all("C"),
      doors: [..."XYZ"].flatMap((it) => all(it).map((door) => ({ door, key: all(it.toLowerCase())[0] }))),
      portals: [..."1234"].map(all).filter((pair) => pair.length),
      gates: [..."^v<>"].flatMap((it, index) => all(it).map((at) => ({ at, dir: DIRECTIONS[index] }))),
      ice: all("~"),
    };
    const maze = new KnownMaze({ start, goal, ...pieces, width: rows[0].length, height: rows.length });
    for (const { symbol, at } of tiles) if (symbol !== "?") maze.learn(at, symbol === "#");
    return maze;
  }

  function routeOf({ maze, script, one_step }) {
    const runner = new Runner(mazeOf(cases.mazes[maze]), 1, one_step);
    let [now, route] = [0, ""];
    for (const word of script.split(" ")) {
      if (isNaN(word)) runner.press(word.replace("~", ""), now, word.startsWith("~"));
      for (let left = Number(word); left > 0; left--, now += 1000)
        for (const move of runner.advance(now)) {
          route += move.dir[0].toUpperCase();
          runner.confirm(move.seq, runner.state.tile);
        }
    }
    return route;
  }

  return {
    steps: cases.steps.map(({ maze, dir }) => new Movement(mazeOf(maze)).statesAlong(dir[0].toUpperCase())[1].tile),
    walks: Object.fromEntries(cases.walks.map(({ rule, maze, route }) => [rule, new Movement(mazeOf(maze)).statesAlong(route).at(-1).tile])),
    steering: Object.fromEntries(cases.steering.map((it) => [it.rule, routeOf(it)])),
  };
};
