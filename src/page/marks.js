/* exported Marks */
"use strict";

// The places on a track where something happened: a walk's dead ends, retreats and restarts.
class Marks {
  constructor(canvas, track) {
    this.canvas = canvas;
    this.track = track;
    // Steps in a row with the same note, as those of a retreat, are one mark.
    this.places = [...track.notes.keys()].filter(at => track.notes.get(at) !== track.notes.get(at - 1));
    this.drawnWidth = null;
  }

  // Each gives undefined if there is none.
  after(at) { return this.places.find(place => place > at); }
  before(at) { return this.places.findLast(place => place < at); }

  // The mark nearest to a point of the window.
  near(x) {
    const {left, width} = this.canvas.getBoundingClientRect();
    const at = (x - left) / width * this.track.length;
    const [before, after] = [this.before(at) ?? -Infinity, this.after(Math.ceil(at) - 1) ?? Infinity];
    return at - before < after - at ? before : after;
  }

  // A red tick for each mark, or above those a blue one for a restart.
  draw() {
    const {canvas, track} = this;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (width === this.drawnWidth) return;
    this.drawnWidth = width;
    Object.assign(canvas, {width, height});
    const context = canvas.getContext("2d");
    const thickness = Math.round(2 * devicePixelRatio);
    for (const at of this.places) {
      const isRestart = track.restarts.has(at - 1);
      const x = Math.round(at / track.length * (width - thickness));
      context.fillStyle = isRestart ? "#8fa2ff" : "#ff8c98";
      context.fillRect(x, isRestart ? 0 : 0.4 * height, thickness, isRestart ? 0.4 * height : height);
    }
  }
}
