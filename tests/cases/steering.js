// Runs steering.json through the browser's rules, inside the page.
async (cases) => {
  const { Chart } = await import("./static/chart.js");
  const { Runner } = await import("./static/runner.js");
  const { step } = await import("./static/rules.js");

  function chartOf(rows) {
    const tiles = rows.flatMap((row, r) => [...row].map((symbol, c) => ({ symbol, at: [r, c] })));
    const [start, goal] = [..."SG"].map((end) => tiles.find(({ symbol }) => symbol === end).at);
    const chart = new Chart({ start, goal, width: rows[0].length, height: rows.length });
    for (const { symbol, at } of tiles) if (symbol !== "?") chart.learn(at, symbol === "#");
    return chart;
  }

  function routeOf({ maze, script, one_step }) {
    const runner = new Runner(chartOf(cases.mazes[maze]), { pace: 1, seq: 0 }, one_step);
    let [now, route] = [0, ""];
    for (const word of script.split(" ")) {
      if (isNaN(word)) runner.press(word.replace("~", ""), now, word.startsWith("~"));
      for (let left = Number(word); left > 0; left--, now += 1000)
        for (const move of runner.advance(now)) {
          route += move.dir[0].toUpperCase();
          runner.confirm(move.seq, runner.position);
        }
    }
    return route;
  }

  return {
    steps: cases.steps.map(({ maze, dir }) => step(chartOf(maze), chartOf(maze).start, dir)),
    steering: Object.fromEntries(cases.steering.map((it) => [it.rule, routeOf(it)])),
  };
};
