// Uses the page as a person would, and writes what it sees into it, one "name: value" a line.
// browser_test.cpp puts this before the page's own script, and judges the lines.
"use strict";
{
  const lines = [];
  const note = (name, value) => lines.push(`${name}: ${value}`);
  const find = selector => document.querySelector(selector);

  // The test owns the clock, so no result depends on the machine's speed.
  let now = 0;
  const waiting = [];
  window.requestAnimationFrame = callback => waiting.push(callback);
  const wait = milliseconds => {
    for (const end = now + milliseconds; now <= end; now += 5) {
      waiting.splice(0).forEach(callback => callback(now));
    }
  };
  // Gives whether the browser would go on to apply the key to the control that has the focus.
  const press = (key, shiftKey = false) => document.activeElement.dispatchEvent(
    new KeyboardEvent("keydown", {key, shiftKey, bubbles: true, cancelable: true}));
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

  const choose = number => {
    find("#menu").selectedIndex = number - 1;
    find("#menu").dispatchEvent(new Event("change"));
    wait(0);
  };
  const point = selector => {
    find(selector).dispatchEvent(new PointerEvent("pointerdown", {bubbles: true}));
    const down = new MouseEvent("mousedown", {bubbles: true, cancelable: true});
    if (find(selector).dispatchEvent(down)) find(selector).focus();
  };

  const useMenu = () => {
    note("opened", find("#caption").textContent);
    choose(3);
    note("invalid", `${find("#caption").textContent}, ${getComputedStyle(find("main")).visibility}`);
    choose(4);
    press("End");
    status("missed");
    note("address", location.hash);
    // As a browser does that restores a form after Back.
    find("#menu").selectedIndex = 0;
    dispatchEvent(new Event("pageshow"));
    wait(0);
    note("after back", `${find("#menu").value}, ${find("#caption").textContent}`);
  };

  const useKeysAfterControls = () => {
    for (const control of ["#menu", "#speed", "#scrub"]) {
      for (const button of ["", "#first"]) {
        point(control);
        choose(1);
        if (button) point(button);
        const keys = ["ArrowRight", "ArrowRight", "ArrowLeft", " "];
        const taken = keys.filter(key => press(key)).length;
        wait(0);
        const label = find("#play").textContent;
        press(" ");
        wait(0);
        note(`keys ${control}${button}`, `${taken} ${label} ${find("#play").textContent}`);
      }
      choose(1);
      find(control).focus();
      press("ArrowRight");
      status(`step ${control}`);
    }
    note("spoken", find("#spoken").textContent);
    note("label", find("canvas").getAttribute("aria-label"));
  };

  const useWalk = () => {
    choose(5);
    for (const name of ["first note", "second note"]) {
      press("n");
      status(name);
      note(`board at ${name}`, find("canvas").getAttribute("aria-label"));
    }
    press("ArrowLeft");
    wait(500);
    note("board before restart", find("canvas").getAttribute("aria-label"));
  };

  // Runs in a frame of a phone's size.
  window.usePhone = () => {
    const box = element => element.getBoundingClientRect();
    choose(1);
    const before = JSON.stringify(box(find("canvas")));
    press("End");
    wait(0);
    const stays = JSON.stringify(box(find("canvas"))) === before;
    const buttons = Array.from(document.querySelectorAll("button"), box);
    const least = Math.min(...buttons.flatMap(button => [button.width, button.height]));
    const inside = buttons.every(button => button.right <= innerWidth && button.bottom <= innerHeight);
    const numbers = new Set();
    CanvasRenderingContext2D.prototype.fillText = text => numbers.add(text);
    choose(6);
    return `buttons ${least}, inside ${inside}, stays ${stays}, numbers ${numbers.size}`;
  };
  const hasMenu = () => find("#menu").length > 2;
  addEventListener("DOMContentLoaded", () => {
    if (window !== top || !hasMenu()) return;
    const srcdoc = `<!DOCTYPE html>${document.documentElement.outerHTML}`;
    for (const [width, height] of [[320, 568], [568, 320]]) {
      const frame = Object.assign(document.createElement("iframe"), {width, height, srcdoc});
      frame.style.position = "absolute";
      document.body.append(frame);
    }
  });

  addEventListener("error", event => note("error", event.message));
  addEventListener("load", () => {
    if (window !== top) return;
    try {
      note("title", document.title);
      note("heading", find("h1").textContent);
      note("caption", find("option").textContent);
      const uses = hasMenu() ? [useMenu, useKeysAfterControls, useWalk] : [useSmallBoard, useLargeBoard];
      for (const use of uses) use();
      for (const frame of document.querySelectorAll("iframe")) {
        note(`phone ${frame.width}`, frame.contentWindow.usePhone());
      }
    } finally {
      const hex = byte => byte.toString(16).padStart(2, "0");
      const report = Array.from(new TextEncoder().encode(lines.join("\n")), hex).join("");
      document.body.textContent = `report=${report};`;
    }
  });
}
