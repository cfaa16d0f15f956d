// Uses the page as a person would, and writes what it sees into it, one "name: value" a line.
// browser_test.cpp puts this before the page's own script, and judges the lines.
"use strict";
{
  const lines = [];
  const note = (name, value) => lines.push(`${name}: ${value}`);
  const find = selector => document.querySelector(selector);

  // The test owns the clock, so no result depends on the machine's speed.
  let now = 0, waiting = [];
  window.requestAnimationFrame = callback => waiting.push(callback);
  const wait = milliseconds => {
    for (const end = now + milliseconds; now <= end; now += 5) {
      waiting.splice(0).forEach(callback => callback(now));
    }
  };
  const press = (key, shiftKey = false) =>
      document.body.dispatchEvent(new KeyboardEvent("keydown", {key, shiftKey, bubbles: true}));
  const set = (selector, value, event = "input") => {
    find(selector).value = value;
    find(selector).dispatchEvent(new Event(event));
  };
  const status = (name, milliseconds = 500) => {
    wait(milliseconds);
    note(name, find("#status").textContent);
  };

  // The colour near the top of each cell, clear of its number, as red, green, blue and opacity.
  const colours = (name, columns, rows, stride = 1) => {
    const canvas = find("canvas");
    const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const side = Math.floor(Math.min(canvas.width / columns, canvas.height / rows));
    const [left, top] = [canvas.width - side * columns >> 1, canvas.height - side * rows >> 1];
    const found = [];
    for (let cell = 0; cell < columns * rows; cell += stride) {
      const x = Math.floor(left + (cell % columns + 0.5) * side);
      const y = Math.floor(top + (Math.floor(cell / columns) + 0.15) * side);
      found.push(...data.subarray(4 * (y * canvas.width + x), 4 * (y * canvas.width + x + 1)));
    }
    note(name, found.join(" "));
  };

  const useSmallBoard = () => {
    status("address");
    press("Home");
    status("home");
    colours("start", 4, 3);
    press("ArrowRight");
    const pictures = [0, 30, 30, 200, 200].map(milliseconds => {
      wait(milliseconds);
      return find("canvas").toDataURL();
    });
    note("pictures of one move", new Set(pictures).size);
    status("right");
    press("ArrowRight", true);
    press("ArrowLeft");
    status("shift right, left");
    colours("tenth", 4, 3);
    note("letter", find("#recent b").textContent);
    find("#next").click();
    find("#next").click();
    find("#back").click();
    status("next, next, back");
    find("#first").click();
    find("#play").click();
    status("playing", 1100);
    note("button", find("#play").textContent);
    press(" ");
    status("paused", 2000);
    press("ArrowUp");
    find("canvas").click();
    status("faster", 1050);
    set("#speed", 6);
    status("fastest", 5000);
    colours("end", 4, 3);
    press(" ");
    status("again", 20);
  };

  const useLargeBoard = () => {
    set("#menu", "large", "change");
    for (const move of [1000000, 999999, 80001, 1234567]) {
      set("#scrub", move);
      wait(0);
      colours(`large ${move}`, 100, 100, 7);
    }
    press("End");
    status("large end", 0);
  };

  addEventListener("error", event => note("error", event.message));
  addEventListener("load", () => {
    try {
      note("title", document.title);
      note("heading", find("h1").textContent);
      note("caption", find("option").textContent);
      useSmallBoard();
      useLargeBoard();
    } finally {
      const hex = byte => byte.toString(16).padStart(2, "0");
      const report = Array.from(new TextEncoder().encode(lines.join("\n")), hex).join("");
      document.body.textContent = `report=${report};`;
    }
  });
}
