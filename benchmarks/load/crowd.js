// Races RACERS against a running server from one address, beside one ordinary room, and prints one JSON line.
// Usage: node crowd.js PORT SERVER_PID RACERS ROOM_SIZE
// Everybody joins at once, steps to and fro 15 times a second, and then runs to the goal. Rooms of 8
// are ordinary ones, and a larger room is a class: it has teams, a host and a projector.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";

const [port, pid, racerCount, roomSize] = process.argv.slice(2).map(Number);
const origin = `127.0.0.1:${port}`, STEPS_PER_SECOND = 15, WARM_UP_MS = 2000, MEASURED_MS = 8000;
const MAZE = { width: 39, height: 21, difficulty: "medium", pace: 20, countdown: 0, seed: 1 };
const WAYS = { up: [-1, 0], down: [1, 0], left: [0, -1], right: [0, 1] };
const OPPOSITE = { up: "down", down: "up", left: "right", right: "left" };
let dropped = 0, rejected = 0, confirmed = 0, lastFinishAt = 0;
setTimeout(() => (console.log("no result in time"), process.exit(1)), 120_000);

const api = async (path, body) =>
  (await fetch(`http://${origin}/api/${path}`, body && { method: "POST", body: JSON.stringify(body) })).json();
const cpuSeconds = () => {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return (Number(fields[11]) + Number(fields[12])) / 100;
};
const p99 = (times) => Math.round(Float64Array.from(times).sort()[Math.floor(times.length * 0.99)]);

function shortestWays({ rows, start, goal }) {
  const ways = new Map([[`${start}`, []]]);
  for (const [tile, route] of ways)
    for (const [way, [down, across]] of Object.entries(WAYS)) {
      const [row, col] = tile.split(",").map(Number), next = `${row + down},${col + across}`;
      if (rows[row + down]?.[col + across] === "." && !ways.has(next)) ways.set(next, [...route, way]);
    }
  return ways.get(`${goal}`);
}

async function join(room, name, fields = {}) {
  const ws = new WebSocket(`ws://${origin}/rooms/${room.code}/ws`);
  const [welcome, start, results] = [0, 1, 2].map(() => Promise.withResolvers());
  const player = { room, ws, bytes: 0, seq: 0, seen: 0, sentAt: new Map(), home: 0, start: start.promise, results: results.promise };
  ws.on("close", () => dropped++);
  ws.on("message", (data) => {
    player.bytes += data.length;
    const message = JSON.parse(data), now = performance.now();
    if (message.type === "welcome") welcome.resolve(Object.assign(player, { id: message.you, token: message.token }));
    if (message.type === "start") start.resolve((room.route ??= shortestWays(message.maze)));
    if (message.type === "results") results.resolve({ race: message.race, at: now });
    if (message.type === "rejected") rejected++;
    if (message.type !== "tick") return;
    const seq = message.racers.find(([id]) => id === player.id)?.[3] ?? 0;
    for (; player.seen < seq; confirmed++) {
      room.latencies.push(now - player.sentAt.get(++player.seen));
      player.sentAt.delete(player.seen);
    }
  });
  await once(ws, "open");
  ws.send(JSON.stringify({ type: "join", protocol: 1, name, key: `the key of ${name} in ${room.code}`, ...fields }));
  return welcome.promise;
}

async function makeRoom(size) {
  const settings = size > 8 ? { ...(await api("class-settings")), teams: 4, max_racers: size } : {};
  const room = { code: (await api("rooms", { ...settings, ...MAZE })).code, latencies: [] };
  if (size > 8) {
    room.host = await join(room, "Host", { watch: true });
    await join(room, "Projector", { watch: true, bot: true });
  }
  room.racers = await Promise.all(Array.from({ length: size }, (_, n) => join(room, `Racer ${n}`)));
  return room;
}

function step(racer, isGoingHome) {
  const { route } = racer.room, isAtStart = racer.seq % 2 === 0;
  if (racer.home === route.length) return;
  const dir = racer.home || (isGoingHome && isAtStart) ? route[racer.home++] : isAtStart ? route[0] : OPPOSITE[route[0]];
  if (racer.home) lastFinishAt = performance.now();
  racer.sentAt.set(++racer.seq, performance.now());
  racer.ws.send(JSON.stringify({ type: "move", seq: racer.seq, dir }));
}

const neighbour = await makeRoom(8), joiningAt = performance.now(), rooms = [];
while (rooms.length * roomSize < racerCount) rooms.push(await makeRoom(roomSize));
const joinSeconds = (performance.now() - joiningAt) / 1000, measured = rooms.flatMap((room) => room.racers);
for (const { host, racers } of [neighbour, ...rooms])
  if (host) host.ws.send('{"type":"begin"}');
  else for (const { ws } of racers) ws.send('{"type":"ready"}');
const everybody = [...neighbour.racers, ...measured];
await Promise.all(everybody.map((racer) => racer.start));

everybody.forEach((racer) => (racer.order = Math.random()));
everybody.sort((a, b) => a.order - b.order);
let sent = 0, isGoingHome = false;
const began = performance.now();
setInterval(() => {
  const due = ((performance.now() - began) / 1000) * STEPS_PER_SECOND * everybody.length;
  for (const stop = Math.min(due, sent + 200); sent < stop; sent++) {
    const racer = everybody[sent % everybody.length];
    step(racer, isGoingHome && racer.room !== neighbour);
  }
}, 1);

await sleep(WARM_UP_MS);
for (const room of rooms) room.latencies = [];
confirmed = 0;
const cpuBefore = cpuSeconds();
await sleep(MEASURED_MS);
const cpuPerStep = (cpuSeconds() - cpuBefore) / confirmed, latencies = rooms.flatMap((room) => room.latencies);

[isGoingHome, neighbour.latencies] = [true, []];
const ends = await Promise.all(measured.map((racer) => racer.results));
await sleep(500);
console.log(JSON.stringify({
  racers: measured.length, room: roomSize, join_s: +joinSeconds.toFixed(1), dropped, rejected,
  cpu_us_per_step: +(cpuPerStep * 1e6).toFixed(1), p99_ms: p99(latencies),
  kb_per_racer: +(measured.reduce((sum, racer) => sum + racer.bytes, 0) / measured.length / 1000).toFixed(1),
  results_s: +((Math.max(...ends.map(({ at }) => at)) - lastFinishAt) / 1000).toFixed(2),
  neighbour_p99_ms: p99(neighbour.latencies), neighbour_worst_ms: Math.round(Math.max(...neighbour.latencies)),
  peak_mb: Math.round(Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1000),
  code: rooms[0].code, race: ends[0].race,
}));
process.exit(0);
