/* exported numbers, Track */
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
    // Both are by place: the number of steps made. A restart is a step back to the start, but no move.
    this.notes = new Map(
      Object.entries(JSON.parse(data.notes || "{}")).map(([at, note]) => [Number(at), note]));
    this.restarts = new Set(data.restarts ? numbers(data.restarts) : []);
    this.spacing = Math.max(4096, 8 * this.tiles.length);
    this.copies = [];
    for (let at = 0; at <= this.length; at += this.spacing) {
      this.walkTo(at);
      this.copies.push({at, blank: this.blank, tiles: this.tiles.slice()});
    }
  }

  move(index) { return (this.packed[index / 3 | 0] - 63) >> (index % 3 * 2) & 3; }

  movesAt(place) { return place - [...this.restarts].filter(restart => restart < place).length; }

  // The place that so many moves lead to, before any restart that follows them.
  placeOf(moves) {
    let place = moves;
    for (const restart of this.restarts) if (restart < place) ++place;
    return place;
  }

  // The cell of the tile that moves next; -1 at a restart.
  mover() {
    return this.restarts.has(this.at) ? -1 : this.blank + this.blankSteps[this.move(this.at)];
  }

  restore(copy) {
    this.tiles.set(copy.tiles);
    this.blank = copy.blank;
  }

  walkTo(target) {
    while (this.at !== target) {
      if (this.restarts.size > 0 && this.restarts.has(this.at) && this.at < target) {
        this.restore(this.copies[0]);
        ++this.at;
        continue;
      }
      const move = this.at < target ? this.move(this.at++) : this.move(--this.at) ^ 1;
      const from = this.blank + this.blankSteps[move];
      this.tiles[this.blank] = this.tiles[from];
      this.blank = from;
    }
    this.tiles[this.blank] = 0;
  }

  seek(target) {
    const copy = this.copies[Math.floor(target / this.spacing)];
    const mayUndoRestart = this.restarts.size > 0 && target < this.at;
    if (mayUndoRestart || target - copy.at < Math.abs(target - this.at)) {
      this.restore(copy);
      this.at = copy.at;
    }
    this.walkTo(target);
  }

  // The board in words, for a screen reader.
  describe() {
    const {tiles, width, height, blank} = this;
    const size = `A board of ${width} columns and ${height} rows.`;
    if (tiles.length > 100) {
      const away = tiles.filter((tile, cell) => tile !== 0 && tile !== this.goal[cell]).length;
      const place = `row ${Math.floor(blank / width) + 1}, column ${blank % width + 1}`;
      return `${size} The blank is in ${place}, and ${away} tiles are out of place.`;
    }
    const row = y => Array.from(tiles.subarray(y * width, (y + 1) * width), tile => tile || "blank");
    return [size, ...Array.from({length: height}, (_, y) => `Row ${y + 1}: ${row(y).join(", ")}.`)]
      .join(" ");
  }

  isSolved() { return this.tiles.every((tile, cell) => tile === this.goal[cell]); }
}
