"use strict";
// A frame is an event with what it changed. formats/game_log.py gives the order of the fields in each array.
// Whatever comes from the log is set as text or as a number. Only `drawings` and `table` are markup, and
// Python has escaped them.
const byId = (id) => document.getElementById(id);
const { drawings, kinds, key } = JSON.parse(byId("ground").textContent);
const events = JSON.parse(byId("frames").textContent);
const HEADINGS = ["turn", "phase", "end"];

// Fill each scene in from the one before, so that any can be drawn at once.
events.forEach((frame, number) => {
  const before = events[number - 1] ?? { size: [1, 1], table: "", areas: [], figures: [], tokens: [], score: "" };
  const changed = frame.figures ?? [];
  const sameFigures = changed.length === 0 && frame.figure_count === undefined;
  frame.figures = sameFigures ? before.figures : before.figures.slice(0, frame.figure_count);
  for (const [place, figure] of changed) frame.figures[place] = figure;
  for (const part of ["size", "table", "areas", "tokens", "score"]) frame[part] ??= before[part];
});

const frames = events.filter((frame) => !frame.hidden);
const last = frames.length - 1;
let current = 0;
let timer = null;
// A whole map is too small to read on a phone.
let zoomed = matchMedia("(max-width: 50rem)").matches;

// Each frame knows where its turn and phase began, where on the map the action last was, and which 'Mech of
// each side was last hit.
frames.forEach((frame, number) => {
  const before = frames[number - 1] ?? { turn: 0, phase: 0 };
  const sameGround = frame.size[0] === before.size?.[0];
  frame.focus = frame.marks[0]?.[1] ?? (sameGround ? before.focus : undefined);
  frame.turn = frame.kind === "turn" ? number : before.turn;
  frame.phase = frame.kind === "turn" || frame.kind === "phase" ? number : before.phase;
  frame.marksFrom = sameGround ? Math.max(frame.phase, before.marksFrom ?? 0) : number;
  frame.lastHit = before.lastHit ?? {};
  frame.figures.forEach((figure, place) => {
    const earlier = before.figures?.[place];
    if (earlier && earlier !== figure && String(earlier[8]) !== String(figure[8])) {
      frame.lastHit = { ...frame.lastHit, [figure[0][0]]: figure[0] };
    }
  });
});

function add(parent, name, attributes = {}, text = "") {
  const element = document.createElementNS(parent.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = text;
  return parent.appendChild(element);
}

function emptied(id) {
  byId(id).replaceChildren();
  return byId(id);
}

// North is up, so y is drawn negated.
function shape(parent, points, radius, open, classes) {
  if (points.length === 1) return add(parent, "circle", { cx: points[0][0], cy: -points[0][1], r: radius, class: classes });
  const corners = points.map(([x, y]) => `${x},${-y}`).join(" ");
  return add(parent, open ? "polyline" : "polygon", { points: corners, class: classes });
}

function drawMap({ table, areas, size: [width, depth] }) {
  const backing = { y: -depth - 1, width: width + 2, height: depth + 2 };
  for (const [name, length] of Object.entries(backing)) byId("backing").setAttribute(name, length);
  const numbers = new Set();
  for (const [first, count] of areas) {
    for (let number = first; number < first + count; number++) numbers.add(number);
  }
  byId("areas").innerHTML = table + [...numbers].map((number) => drawings[number]).join("");
  const present = new Set([...numbers].map((number) => kinds[number]));
  const legend = emptied("key");
  for (const [kind, colour] of key.filter(([kind]) => present.has(kind))) {
    const entry = add(legend, "span");
    add(entry, "i").style.backgroundColor = colour;
    entry.append(kind);
  }
}

// Zoomed in, the view follows the latest thing that happened.
function frameView(frame) {
  const [width, depth] = frame.size;
  const span = Math.max(28, Math.max(width, depth) / 3);
  const [w, h] = [width, depth].map((side) => (zoomed ? Math.min(side, span) : side));
  const points = frame.focus ?? [[width / 2, depth / 2]];
  const [x, y] = [0, 1].map((axis) => (points[0][axis] + points.at(-1)[axis]) / 2);
  const left = Math.max(0, Math.min(width - w, x - w / 2));
  const top = Math.max(h, Math.min(depth, y + h / 2));
  byId("map").setAttribute("viewBox", `${left - 1} ${-top - 1} ${w + 2} ${h + 2}`);
}

function listFigures(figures) {
  const table = emptied("units");
  const names = [...new Set(figures.flatMap((figure) => figure[5].map(([name]) => name)))];
  const heading = add(table, "tr");
  for (const text of ["", "Unit"]) add(heading, "th", {}, text);
  for (const name of names) add(heading, "th", { class: "number" }, name);
  add(heading, "th");
  for (const [tag, name, , , , gauges, status, out, parts] of figures) {
    const row = add(table, "tr", { class: `${tag[0]} ${out ? "out" : ""}` });
    if (parts?.length) makeChoosable(row, tag);
    add(row, "td", { class: "tag" }, tag);
    add(row, "td", { "data-status": status }, name);
    for (const each of names) {
      const gauge = gauges.find(([name]) => name === each);
      add(row, "td", { class: "number" }, gauge ? `${gauge[1]}/${gauge[2]}` : "");
    }
    add(row, "td", { class: "soft" }, status);
  }
}

// The column and row in which each location is drawn. A quad's legs take the places of a biped's limbs.
const BODY = {
  HD: [3, 1],
  LA: [1, 2], FLL: [1, 2], LT: [2, 2], CT: [3, 2], RT: [4, 2], RA: [5, 2], FRL: [5, 2],
  LL: [1, 3], RLL: [1, 3], "LT rear": [2, 3], "CT rear": [3, 3], "RT rear": [4, 3], RL: [5, 3], RRL: [5, 3],
  CL: [3, 4],
};
// For each side, the tag of the 'Mech that the reader has picked.
const chosen = {};

function makeChoosable(row, tag) {
  row.classList.add("has-parts");
  row.classList.toggle("chosen", chosen[tag[0]] === tag);
  row.tabIndex = 0;
  row.title = "Show its armor";
  row.onclick = () => {
    chosen[tag[0]] = chosen[tag[0]] === tag ? undefined : tag;
    show(current);
  };
  row.onkeydown = (event) => event.key === "Enter" && row.click();
}

function stateOf([, armor, mostArmor, structure, mostStructure]) {
  if (mostStructure && structure <= 0) return "destroyed";
  if (structure < mostStructure || (mostArmor && armor <= 0)) return "stripped";
  return armor < mostArmor ? "dented" : "";
}

function drawBody(parent, figure, before) {
  const [tag, name, , , , , , , parts] = figure;
  const whole = add(parent, "figure", { class: tag[0] });
  const caption = add(whole, "figcaption");
  add(caption, "span", { class: "tag" }, tag);
  caption.append(` ${name}`);
  const body = add(whole, "div", { class: "body" });
  parts.forEach((part, place) => {
    const [location, armor, mostArmor, structure, mostStructure] = part;
    const struck = before && String(before[8]?.[place]) !== String(part);
    const cell = add(body, "div", { class: `part ${stateOf(part)} ${struck ? "struck" : ""}`, "data-location": location });
    if (Object.hasOwn(BODY, location)) [cell.style.gridColumn, cell.style.gridRow] = BODY[location];
    cell.title = `${location}: armor ${armor} of ${mostArmor}`;
    add(cell, "small", {}, location.endsWith(" rear") ? "rear" : location);
    add(cell, "b", {}, String(armor));
    if (!mostStructure) return;
    cell.title += `, structure ${structure} of ${mostStructure}`;
    add(cell, "small", {}, String(structure));
  });
}

// Each side shows the 'Mech that the reader picked, or else the one that was last hit.
function drawArmor(frame) {
  const panel = emptied("armor");
  const withParts = frame.figures.filter((figure) => figure[8]?.length);
  for (const side of ["A", "B"]) {
    const own = withParts.filter(([tag]) => tag[0] === side);
    const figure = own.find(([tag]) => tag === (chosen[side] ?? frame.lastHit[side])) ?? own[0];
    if (figure) drawBody(panel, figure, frames[current - 1]?.figures.find(([tag]) => tag === figure[0]));
  }
  if (withParts.length === 0) return;
  const hint = withParts.length > 2 ? " Pick a row below to follow that 'Mech." : "";
  add(panel, "p", { class: "soft" }, `Armor is in bold, with structure under it.${hint}`);
}

function drawFigures(figures) {
  const layer = emptied("figures");
  const stacks = new Map();
  // Wrecks first, so that they lie under the living.
  for (const figure of figures.filter(([, , at]) => at).sort((a, b) => b[7] - a[7])) {
    const place = `${figure[0][0]} ${figure[2]} ${figure[7]}`;
    stacks.set(place, [...(stacks.get(place) ?? []), figure]);
  }
  for (const stack of stacks.values()) {
    const [tag, , at, facing, radius, , , out] = stack[0];
    const classes = `figure ${tag[0]} ${out ? "out" : ""}`;
    const figure = add(layer, "g", { class: classes, transform: `translate(${at[0]} ${-at[1]})` });
    add(figure, "title", {}, stack.map(([tag, name, , , , , status]) => `${tag} ${name} ${status}`.trim()).join("\n"));
    const nose = [[-0.7, 0.6], [0, 1.7], [0.7, 0.6]].map(([x, y]) => [x * radius, y * radius]);
    if (!out && facing !== null) shape(figure, nose, 0, false, "").setAttribute("transform", `rotate(${facing})`);
    add(figure, "circle", { r: radius });
    const label = stack.length > 1 ? `\u00d7${stack.length}` : tag;
    if (radius > 0.55) {
      const size = radius * Math.min(1.05, 2.6 / label.length);
      add(figure, "text", { class: "within", transform: `scale(${size / 10})` }, label);
    } else add(figure, "text", { y: (facing > 90 && facing < 270 ? -2.1 : 2.1) * radius }, label);
  }
}

function drawMarks(frame) {
  const layer = emptied("marks");
  for (let number = frame.marksFrom; number <= current; number++) {
    for (const [kind, points, radius] of frames[number].marks) {
      shape(layer, points, radius, true, `mark ${kind} ${number === current ? "now" : ""}`);
    }
  }
  const tokens = emptied("tokens");
  for (const [, [[x, y]], radius, label] of frame.tokens) {
    const token = add(tokens, "g", { class: `token ${label[0]}`, transform: `translate(${x} ${-y})` });
    add(token, "circle", { r: radius });
    add(token, "text", { transform: `scale(${(radius * Math.min(1.3, 2.6 / label.length)) / 10})` }, label);
  }
}

function drawLog(frame) {
  const log = emptied("log");
  for (let number = frame.turn; number <= current; number++) {
    const { kind, text } = frames[number];
    const heading = HEADINGS.includes(kind) ? kind : "";
    const line = add(log, "li", { class: `${heading} ${number === current ? "now" : ""}` }, text);
    line.onclick = () => show(number);
  }
  log.scrollTop = log.scrollHeight;
}

let drawn = null;

function show(number) {
  current = Math.max(0, Math.min(last, number || 0));
  const frame = frames[current];
  if (frame.areas !== drawn?.areas || frame.table !== drawn?.table) drawMap(frame);
  drawn = frame;
  frameView(frame);
  listFigures(frame.figures);
  drawArmor(frame);
  drawFigures(frame.figures);
  drawMarks(frame);
  drawLog(frame);
  byId("score").textContent = frame.score;
  byId("where").textContent = [...new Set([frame.turn, frame.phase])].map((n) => frames[n].text).join(", ");
  byId("zoom").textContent = zoomed ? "Whole" : "Zoom";
  byId("slider").value = current;
  if (current === last) pause();
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function playOrPause() {
  if (timer) return pause();
  if (current === last) show(0);
  timer = setInterval(() => show(current + 1), 600);
  byId("play").textContent = "Pause";
}

function nextTurn() {
  const next = frames.findIndex((frame, number) => number > current && frame.kind === "turn");
  show(next < 0 ? last : next);
}

function zoom() {
  zoomed = !zoomed;
  show(current);
}

const actions = [
  ["back", "ArrowLeft", () => show(current - 1)],
  ["next", "ArrowRight", () => show(current + 1)],
  ["turn-back", "ArrowUp", () => show(frames[Math.max(0, current - 1)].turn)],
  ["turn-next", "ArrowDown", nextTurn],
  ["play", " ", playOrPause],
  ["zoom", "z", zoom],
];
for (const [id, , action] of actions) byId(id).onclick = action;
document.onkeydown = (event) => {
  const found = actions.find(([, key]) => key === event.key);
  if (!found || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  found[2]();
};
// The latest line stays in view when a phone is turned.
new ResizeObserver(([{ target }]) => target.scrollTo(0, target.scrollHeight)).observe(byId("log"));
byId("slider").max = last;
byId("slider").oninput = (event) => show(Number(event.target.value));
// A link such as replay.html#120 opens at that step.
show(Number.parseInt(location.hash.slice(1), 10));
