// The menu, the controls and the address.
/* global Track, Marks, Painter */
"use strict";

const byId = id => document.getElementById(id);
const [menu, scrub, speed] = ["menu", "scrub", "speed"].map(byId);
const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
const grouped = number => number.toLocaleString("en");

// The picture is at `position`, a fraction while a tile slides, and moves towards `target`.
let position = 0, target = 0, playing = false, lastTime = null, requested = false;
let entry, track, marks, painter;
let chosenSpeed = null;  // Once the user sets a speed, it holds for every board.
const rate = () => 2 ** Number(speed.value);

// An entry for a board that could not be read has only its caption.
function load() {
  entry = menu.selectedOptions[0];
  const isUnnamed = menu.length === 1 && entry.textContent === "Board 1";
  byId("caption").textContent = isUnnamed ? "" : entry.textContent + (entry.dataset.more ?? "");
  track = "start" in entry.dataset ? new Track(entry.dataset) : null;
  document.body.classList.toggle("no-board", !track);
  document.body.classList.toggle("no-moves", !track?.length);
  document.body.classList.toggle("no-marks", !track?.notes.size);
  byId("spoken").textContent = "";
  if (!track) return;
  marks = new Marks(byId("marks"), track);
  painter = new Painter(byId("board"), track);
  scrub.max = track.length;
  // A solution plays in about half a minute, and a walk at a speed that one can follow.
  const usualSpeed = "notes" in entry.dataset ? 2 : Math.max(2, Math.round(Math.log2(track.length / 30)));
  speed.max = Math.max(6, Math.ceil(Math.log2(track.length)), chosenSpeed ?? 0);
  speed.value = chosenSpeed ?? usualSpeed;
  reserveRoom();
  jump(0);
}

// So that no text, as it comes and goes, moves the board.
function reserveRoom() {
  const longest = [];  // Of the notes' first lines, of their second lines, and so on.
  for (const note of track.notes.values()) {
    note.split("\n").forEach((line, i) => {
      if (line.length >= (longest[i] ?? "").length) longest[i] = line;
    });
  }
  byId("note").parentNode.dataset.longest = longest.join("\n");
  byId("status").parentNode.dataset.longest = `${countAt(track.length)}: not the goal`;
}

function glide(to) {
  playing = false;
  target = clamp(to, 0, track.length);
  refresh();
}

function jump(to) {
  glide(Math.round(to));
  position = target;
}

// During play, from the move that is shown. A held key runs ahead of the slides, so otherwise each
// press first ends the slide before it.
function step(moves) {
  position = playing ? Math.floor(position) : target;
  glide(position + moves);
}

function playOrPause() {
  if (playing) {
    glide(Math.ceil(position));
    return;
  }
  position = target === track.length ? 0 : Math.min(position, target);
  glide(track.length);
  playing = true;
}

function jumpToMark(place) {
  if (place !== undefined) jump(place);
}

const previousMark = () => jumpToMark(marks.before(Math.floor(position)));
const nextMark = () => jumpToMark(marks.after(position));

function changeSpeed(by) {
  speed.value = Number(speed.value) + by;
  chosenSpeed = Number(speed.value);
  refresh();
}

function refresh() {
  if (!requested) requestAnimationFrame(frame);
  requested = true;
}

function frame(time) {
  requested = false;
  if (!track) return;
  // Frames stop while the tab is hidden, and so does the play.
  const seconds = Math.min(lastTime === null ? 0 : (time - lastTime) / 1000, 0.1);
  const reach = seconds * (playing ? rate() : Math.max(8, 8 * Math.abs(target - position)));
  position = clamp(target, position - reach, position + reach);
  if (position === target) playing = false;
  lastTime = position === target ? null : time;
  if (position !== target) refresh();
  show();
}

function countAt(at) {
  return `Move ${grouped(track.movesAt(at))} of ${grouped(track.movesAt(track.length))}`;
}

function statusAt(at) {
  if (track.isSolved()) return `${countAt(at)}: solved`;
  return at === track.length ? `${countAt(at)}: not the goal` : countAt(at);
}

function show() {
  const at = Math.floor(position);
  track.seek(at);
  painter.draw(position - at);
  scrub.value = at;
  byId("play").textContent = playing ? "Pause" : "Play";
  byId("rate").textContent = `${grouped(rate())} ${rate() === 1 ? "move" : "moves"}/s`;
  speed.setAttribute("aria-valuetext", byId("rate").textContent);
  byId("status").textContent = statusAt(at);
  const note = track.notes.get(at) ?? "";
  byId("note").textContent = note;
  marks.draw();
  byId("previous-mark").setAttribute("aria-disabled", !(marks.places[0] < at));
  byId("next-mark").setAttribute("aria-disabled", !(marks.places.at(-1) > at));
  const isMove = i => i >= 0 && i < track.length && !track.restarts.has(i);
  const letter = i => isMove(i) ? document.body.dataset.letters[track.move(i)] : " ";
  const letters = (from, count) => Array.from({length: count}, (_, i) => letter(from + i)).join("");
  const [before, last, after] = byId("recent").children;
  before.textContent = letters(at - 8, 7);
  last.textContent = letter(at - 1);
  after.textContent = letters(at, 7);
  // A screen reader is told of the boards at which the play rests, and not of every move.
  if (position !== target) return;
  byId("board").setAttribute("aria-label", track.describe());
  const spoken = [statusAt(at), ...note.split("\n"), track.describe()].filter(Boolean).join(". ");
  if (byId("spoken").textContent !== spoken) byId("spoken").textContent = spoken;
}

// The keys act on the play wherever the focus is, except that the arrows move the speed's slider.
// Only for those who reach a control with Tab do Up and Down still choose from the menu, and Space
// still press a button.
function onKey(event) {
  if (!track?.length || event.ctrlKey || event.altKey || event.metaKey) return;
  if (event.target === menu && /^Arrow(Up|Down)$/.test(event.key)) return;
  if (event.key === " " && event.target instanceof HTMLButtonElement) return;
  // In a window too small for the page, these scroll it.
  if (event.key.startsWith("Page") && document.documentElement.scrollHeight > innerHeight) return;
  const stride = event.shiftKey ? 10 : 1;
  const sideways = event.target === speed ? changeSpeed : way => step(way * stride);
  const page = Math.ceil(track.length / 100);
  const action = /^[0-9]$/.test(event.key) ? () => jump(track.length * event.key / 10) : {
    " ": playOrPause,
    ArrowLeft: () => sideways(-1),
    ArrowRight: () => sideways(1),
    ArrowUp: () => changeSpeed(1),
    ArrowDown: () => changeSpeed(-1),
    PageUp: () => jump(position - page),
    PageDown: () => jump(position + page),
    Home: () => jump(0),
    End: () => jump(track.length),
    n: nextMark,
    N: nextMark,
    p: previousMark,
    P: previousMark,
  }[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

// An address may end in #board=2&move=500.
function followAddress() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  menu.selectedIndex = clamp(parseInt(wanted.get("board"), 10) || 1, 1, menu.length) - 1;
  load();
  if (!track) return;
  jump(track.placeOf(parseInt(wanted.get("move")?.replaceAll(",", ""), 10) || 0));
  show();
}

function connectControls() {
  let isPointing = false;
  addEventListener("pointerdown", () => { isPointing = true; });
  addEventListener("keydown", () => { isPointing = false; });
  menu.onchange = () => {
    if (isPointing) menu.blur();
    load();
    // A page within another, as in a notebook, has no address of its own.
    if (location.protocol !== "about:") history.replaceState(null, "", `#board=${menu.selectedIndex + 1}`);
  };
  scrub.oninput = () => jump(Number(scrub.value));
  speed.oninput = () => changeSpeed(0);
  byId("marks").onclick = event => jump(marks.near(event.clientX));
  byId("previous-mark").onclick = previousMark;
  byId("next-mark").onclick = nextMark;
  byId("first").onclick = () => jump(0);
  byId("back").onclick = () => step(-1);
  byId("play").onclick = byId("board").onclick = playOrPause;
  byId("next").onclick = () => step(1);
  byId("last").onclick = () => jump(track.length);
  // A clicked button takes no focus, so that Space still plays and pauses, and leaves none behind.
  for (const button of document.querySelectorAll("button")) {
    button.onmousedown = event => {
      event.preventDefault();
      document.activeElement.blur();
    };
  }
  addEventListener("keydown", onKey);
  addEventListener("resize", refresh);
  addEventListener("hashchange", followAddress);
  // After Back, a browser may have set the menu by itself.
  addEventListener("pageshow", () => {
    if (menu.selectedOptions[0] !== entry) followAddress();
  });
}

if (menu.length === 0) {
  for (const part of document.querySelectorAll("#menu, main, footer")) part.hidden = true;
  byId("nothing").hidden = false;
} else {
  menu.hidden = menu.length === 1;
  document.body.classList.toggle("has-menu", !menu.hidden);
  connectControls();
  followAddress();
}
