// The script of `HtmlPage`: the board at any move, its picture, and the controls.
#pragma once

#include <string_view>

namespace wend::detail {

inline constexpr std::string_view page_track = R"js(
"use strict";
const numbers = text => Int32Array.from(text.split(","), Number);

// A board and its moves. Copies of the board at even intervals keep every jump short.
class Track {
  constructor(data) {
    this.tiles = numbers(data.start);
    this.goal = numbers(data.goal);
    this.width = Number(data.width);
    this.height = this.tiles.length / this.width;
    this.length = Number(data.length);
    this.packed = new TextEncoder().encode(data.moves);
    this.blankSteps = [this.width, -this.width, 1, -1];
    this.blank = this.tiles.indexOf(0);
    this.at = 0;
    this.spacing = Math.max(4096, 8 * this.tiles.length);
    this.copies = [];
    for (let at = 0; at <= this.length; at += this.spacing) {
      this.walkTo(at);
      this.copies.push({at, blank: this.blank, tiles: this.tiles.slice()});
    }
  }

  move(index) { return (this.packed[index / 3 | 0] - 63) >> (index % 3 * 2) & 3; }

  // The cell of the tile that moves next.
  mover() { return this.blank + this.blankSteps[this.move(this.at)]; }

  walkTo(target) {
    while (this.at !== target) {
      const move = this.at < target ? this.move(this.at++) : this.move(--this.at) ^ 1;
      const from = this.blank + this.blankSteps[move];
      this.tiles[this.blank] = this.tiles[from];
      this.blank = from;
    }
    this.tiles[this.blank] = 0;
  }

  seek(target) {
    const copy = this.copies[Math.floor(target / this.spacing)];
    if (target - copy.at < Math.abs(target - this.at)) {
      this.tiles.set(copy.tiles);
      this.blank = copy.blank;
      this.at = copy.at;
    }
    this.walkTo(target);
  }

  isSolved() { return this.tiles.every((tile, cell) => tile === this.goal[cell]); }
}
)js";

inline constexpr std::string_view page_painter = R"js(
// Draws a track: as numbered tiles where they are large enough to read, else as a scaled bitmap.
class Painter {
  constructor(canvas, track) {
    this.canvas = canvas;
    this.context = canvas.getContext("2d");
    this.track = track;
    this.bitmap = document.createElement("canvas");
    this.bitmap.width = track.width;
    this.bitmap.height = track.height;
    this.image = new ImageData(track.width, track.height);

    const corners = numbers(document.body.dataset.corners);
    const fraction = (at, side) => side === 1 ? 0 : at / (side - 1);
    this.channels = new Uint8ClampedArray(4 * track.goal.length);  // The blank stays clear.
    track.goal.forEach((tile, home) => {
      if (tile === 0) return;
      const across = fraction(home % track.width, track.width);
      const down = fraction(Math.floor(home / track.width), track.height);
      const along = i => (1 - across) * corners[i] + across * corners[i + 3];
      for (let i = 0; i < 3; ++i) {
        this.channels[4 * tile + i] = (1 - down) * along(i) + down * along(i + 6);
      }
      this.channels[4 * tile + 3] = 255;
    });
  }

  // `slid` is how much of the next move has been made, from 0 to below 1.
  draw(slid) {
    const {track, context} = this;
    this.fit();
    const mover = slid > 0 ? track.mover() : -1;
    if (this.numbered) {
      track.tiles.forEach((tile, cell) => {
        if (tile !== 0 && cell !== mover) this.drawTile(tile, ...this.place(cell));
      });
    } else {
      this.drawBitmap(mover);
    }
    const [x, y] = this.place(track.blank);
    if (mover >= 0) {
      const [fromX, fromY] = this.place(mover);
      const eased = slid * slid * (3 - 2 * slid);
      this.drawTile(track.tiles[mover], fromX + (x - fromX) * eased, fromY + (y - fromY) * eased);
    }
    if (this.side < 10 * devicePixelRatio && track.at < track.length) {
      context.strokeStyle = "#fff";
      context.lineWidth = 2 * devicePixelRatio;
      context.beginPath();
      context.arc(x + this.side / 2, y + this.side / 2, 11 * devicePixelRatio, 0, 2 * Math.PI);
      context.stroke();
    }
  }

  // Clears the canvas, and centres the board on it.
  fit() {
    const {canvas, context, track} = this;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, {width, height});
    context.clearRect(0, 0, width, height);
    const side = Math.min(width / track.width, height / track.height);
    this.side = side >= 4 ? Math.floor(side) : side;
    this.left = Math.floor((width - this.side * track.width) / 2);
    this.top = Math.floor((height - this.side * track.height) / 2);
    const digits = String(track.tiles.length - 1).length;
    const fontSize = this.side * Math.min(0.46, 1.15 / digits);
    this.numbered = fontSize >= 8 * devicePixelRatio;
    context.font = `600 ${fontSize}px system-ui, sans-serif`;
    context.textAlign = "center";
    context.textBaseline = "middle";
  }

  place(cell) {
    const {width} = this.track;
    return [this.left + cell % width * this.side, this.top + Math.floor(cell / width) * this.side];
  }

  drawTile(tile, x, y) {
    const {context, side} = this;
    context.fillStyle = `rgb(${this.channels.subarray(4 * tile, 4 * tile + 3)})`;
    if (!this.numbered) return context.fillRect(x, y, side, side);
    const gap = Math.ceil(side * 0.025);
    context.beginPath();
    context.roundRect(x + gap, y + gap, side - 2 * gap, side - 2 * gap, side * 0.12);
    context.fill();
    context.fillStyle = "#14171f";
    context.fillText(tile, x + side / 2, y + side * 0.53);
  }

  drawBitmap(mover) {
    const {tiles, width, height} = this.track;
    const colours = new Uint32Array(this.channels.buffer);
    const pixels = new Uint32Array(this.image.data.buffer);
    for (let cell = 0; cell < tiles.length; ++cell) pixels[cell] = colours[tiles[cell]];
    if (mover >= 0) pixels[mover] = 0;
    this.bitmap.getContext("2d").putImageData(this.image, 0, 0);
    this.context.imageSmoothingEnabled = this.side < 1;
    this.context.drawImage(this.bitmap, this.left, this.top, width * this.side, height * this.side);
  }
}
)js";

inline constexpr std::string_view page_player = R"js(
const byId = id => document.getElementById(id);
const [menu, scrub, speed] = ["menu", "scrub", "speed"].map(byId);
const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
const grouped = number => number.toLocaleString("en");

// The picture is at `position`, a fraction while a tile slides, and moves towards `target`.
let track, painter, position = 0, target = 0, playing = false, lastTime = null, requested = false;
const rate = () => 2 ** Number(speed.value);

function load() {
  track = new Track(menu.selectedOptions[0].dataset);
  painter = new Painter(byId("board"), track);
  scrub.max = track.length;
  speed.max = Math.max(6, Math.ceil(Math.log2(track.length)));
  speed.value = Math.max(2, Math.round(Math.log2(track.length / 30)));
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
  if (playing) return glide(Math.ceil(position));
  if (target === track.length) position = 0;
  glide(track.length);
  playing = true;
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
  // Frames stop while the tab is hidden, and so does the play.
  const seconds = Math.min((time - (lastTime ?? time)) / 1000, 0.1);
  const reach = seconds * (playing ? rate() : Math.max(8, 8 * Math.abs(target - position)));
  position = clamp(target, position - reach, position + reach);
  playing &&= position !== target;
  lastTime = position === target ? null : time;
  if (position !== target) refresh();
  show();
}

function show() {
  const at = Math.floor(position);
  track.seek(at);
  painter.draw(position - at);
  scrub.value = at;
  byId("play").textContent = playing ? "Pause" : "Play";
  byId("rate").textContent = `${grouped(rate())} ${rate() === 1 ? "move" : "moves"}/s`;
  byId("status").textContent =
      `Move ${grouped(at)} of ${grouped(track.length)}${track.isSolved() ? ": solved" : ""}`;
  const letter = i => i >= 0 && i < track.length ? document.body.dataset.letters[track.move(i)] : " ";
  const letters = (from, count) => Array.from({length: count}, (_, i) => letter(from + i)).join("");
  const [before, last, after] = byId("recent").children;
  before.textContent = letters(at - 8, 7);
  last.textContent = letter(at - 1);
  after.textContent = letters(at, 7);
}

function onKey(event) {
  if (event.ctrlKey || event.altKey || event.metaKey || event.target === menu) return;
  if (event.key === " " && event.target instanceof HTMLButtonElement) return;
  const stride = event.shiftKey ? 10 : 1;
  const page = Math.ceil(track.length / 100);
  // On the speed slider, left and right do what they do on any slider.
  const sideways = by => event.target === speed ? changeSpeed(by) : step(by * stride);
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
  }[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

// An address may end in #board=2&move=500.
function followAddress() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  menu.selectedIndex = clamp(parseInt(wanted.get("board")) || 1, 1, menu.length) - 1;
  load();
  jump(Number(wanted.get("move")) || 0);
  show();
}

if (menu.length === 0) {
  for (const part of document.querySelectorAll("#menu, main, footer")) part.hidden = true;
  byId("nothing").hidden = false;
} else {
  menu.hidden = menu.length === 1 && menu.value === "Board 1";
  menu.onchange = load;
  scrub.oninput = () => jump(Number(scrub.value));
  speed.oninput = refresh;
  byId("first").onclick = () => jump(0);
  byId("back").onclick = () => step(-1);
  byId("play").onclick = byId("board").onclick = playOrPause;
  byId("next").onclick = () => step(1);
  byId("last").onclick = () => jump(track.length);
  // A clicked button takes no focus, so that Space still plays and pauses.
  for (const button of document.querySelectorAll("button")) {
    button.onmousedown = event => event.preventDefault();
  }
  addEventListener("keydown", onKey);
  addEventListener("resize", refresh);
  addEventListener("hashchange", followAddress);
  followAddress();
}
)js";

}  // namespace wend::detail
