/* global numbers */
/* exported Painter */
"use strict";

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
    if (!this.numbered) {
      context.fillRect(x, y, side, side);
      return;
    }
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
