// The menu, the controls and the address.
/* global Track, Painter */
"use strict";

const byId = id => document.getElementById(id);
const [menu, scrub, speed] = ["menu", "scrub", "speed"].map(byId);
const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
const grouped = number => number.toLocaleString("en");

// The picture is at `position`, a fraction while a tile slides, and moves towards `target`.
let track, painter, position = 0, target = 0, playing = false, lastTime = null, requested = false;
const rate = () => 2 ** Number(speed.value);

// An entry for a board that could not be read has only its caption.
function load() {
  const entry = menu.selectedOptions[0];
  const isBoard = "start" in entry.dataset;
  byId("caption").textContent = entry.textContent;
  byId("caption").hidden = menu.hidden;
  document.body.classList.toggle("no-board", !isBoard);
  track = isBoard ? new Track(entry.dataset) : null;
  if (!track) return;
  painter = new Painter(byId("board"), track);
  scrub.max = track.length;
  speed.max = Math.max(6, Math.ceil(Math.log2(track.length)));
  // A solution plays in about half a minute, and a walk at a speed that one can follow.
  speed.value = "notes" in entry.dataset ? 2 : Math.max(2, Math.round(Math.log2(track.length / 30)));
  jump(0);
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

// A held key runs ahead of the slides, so each press first ends the slide before it.
function step(moves) {
  position = playing ? Math.round(position) : target;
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

function jumpToNextNote() {
  const next = [...track.notes.keys()].find(at => at > position);
  if (next !== undefined) jump(next);
}

function changeSpeed(by) {
  speed.value = Number(speed.value) + by;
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

function statusAt(at) {
  const moves = to => grouped(to - [...track.restarts].filter(restart => restart < to).length);
  const missed = at === track.length ? "not the goal" : "";
  const remark = track.isSolved() ? "solved" : track.notes.get(at) || missed;
  return `Move ${moves(at)} of ${moves(track.length)}${remark ? `: ${remark}` : ""}`;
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
  document.body.classList.toggle("noted", track.notes.has(at));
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
  const spoken = `${byId("status").textContent}. ${track.describe()}`;
  if (byId("spoken").textContent !== spoken) byId("spoken").textContent = spoken;
}

// Left, Right and Space act on the play wherever the focus is. Only for those who reach a control
// with Tab do Up and Down still choose from the menu, and Space still press a button.
function onKey(event) {
  if (!track || event.ctrlKey || event.altKey || event.metaKey) return;
  if (event.target === menu && /^Arrow(Up|Down)$/.test(event.key)) return;
  if (event.key === " " && event.target instanceof HTMLButtonElement) return;
  const stride = event.shiftKey ? 10 : 1;
  const page = Math.ceil(track.length / 100);
  const action = /^[0-9]$/.test(event.key) ? () => jump(track.length * event.key / 10) : {
    " ": playOrPause,
    ArrowLeft: () => step(-stride),
    ArrowRight: () => step(stride),
    ArrowUp: () => changeSpeed(1),
    ArrowDown: () => changeSpeed(-1),
    PageUp: () => jump(position - page),
    PageDown: () => jump(position + page),
    Home: () => jump(0),
    End: () => jump(track.length),
    n: jumpToNextNote,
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
  jump(Number(wanted.get("move")) || 0);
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
  speed.oninput = refresh;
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
    if (menu.selectedOptions[0].textContent !== byId("caption").textContent) followAddress();
  });
}

if (menu.length === 0) {
  for (const part of document.querySelectorAll("#menu, main, footer")) part.hidden = true;
  byId("nothing").hidden = false;
} else {
  menu.hidden = menu.length === 1 && menu.value === "Board 1";
  connectControls();
  followAddress();
}
