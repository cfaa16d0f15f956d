// Uses the page as a person would, and reports what it sees, one "name: value" a line.
// browser_test.cpp puts this before the page's own script, names the scene, and judges the lines.
/* global scene, dump */
"use strict";
{
  const lines = [];
  const note = (name, value) => lines.push(`${name}: ${value}`.replaceAll("\n", " | "));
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

  const box = element => element.getBoundingClientRect();
  const isShown = element => element.getClientRects().length > 0;
  const place = name => {
    wait(0);
    note(name, `${find("#status").textContent}; ${find("#note").innerText}`);
  };
  const open = address => {
    history.replaceState(null, "", address);
    dispatchEvent(new Event("hashchange"));
  };

  // The colour near the top of each cell, clear of its number, as red, green, blue and opacity.
  const colours = (name, columns, rows, stride = 1) => {
    const canvas = find("#board");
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
      return find("#board").toDataURL();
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
    find("#board").click();
    status("faster", 1050);
    set("#speed", 6);
    status("fastest", 5000);
    colours("end", 4, 3);
    press(" ");
    status("again", 20);

    // Late in a slide, the status still shows the move before it.
    for (const [key, name] of [["ArrowRight", "forward"], ["ArrowLeft", "back"]]) {
      press("Home");
      set("#speed", 2);
      press(" ");
      status(`before step ${name}`, 700);
      press(key);
      status(`step ${name} in play`);
    }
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
    note("speed of another board", find("#rate").textContent);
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
    note("invalid", `${find("#caption").textContent}, ${isShown(find("main"))}`);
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
    for (const control of ["#menu", "#scrub"]) {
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
    note("label", find("#board").getAttribute("aria-label"));
    find("#speed").focus();
    for (const key of ["ArrowRight", "ArrowRight", "ArrowLeft"]) press(key);
    status("arrows on the speed");
    note("speed after arrows", find("#rate").textContent);
    find("#speed").blur();
  };

  const useWalk = () => {
    choose(5);
    for (const name of ["first note", "second note"]) {
      press("n");
      place(name);
      note(`board at ${name}`, find("#board").getAttribute("aria-label"));
    }
    press("ArrowLeft");
    wait(500);
    note("board before restart", find("#board").getAttribute("aria-label"));
    for (const move of [2, 3]) {
      open(`#board=5&move=${move}`);
      place(`address of move ${move}`);
    }
  };

  const useMarks = () => {
    place("opened");
    note("hint", find("small").innerText);
    press("Home");
    const stops = act => Array.from({length: 4}, () => {
      act();
      wait(0);
      return find("#scrub").value;
    });
    note("next by button", stops(() => find("#next-mark").click()));
    note("previous by button", stops(() => find("#previous-mark").click()));
    note("no earlier mark", find("#previous-mark").getAttribute("aria-disabled"));
    for (const shiftKey of [false, true]) {
      press("Home");
      note(`next by key ${shiftKey}`, stops(() => press(shiftKey ? "N" : "n", shiftKey)));
      note(`previous by key ${shiftKey}`, stops(() => press(shiftKey ? "P" : "p", shiftKey)));
    }

    // A finger lands beside the first tick that is drawn.
    const marks = find("#marks");
    const {data} = marks.getContext("2d").getImageData(0, marks.height - 1, marks.width, 1);
    const tick = data.findIndex(channel => channel > 0) / 4 / marks.width;
    note("first tick", Math.round(tick * find("#scrub").max));
    press("End");
    const clientX = box(marks).left + tick * box(marks).width - 6;
    marks.dispatchEvent(new MouseEvent("click", {clientX}));
    place("tapped");
  };

  const readEntries = () => {
    place("opened");
    for (let number = 1; number <= find("#menu").length; ++number) {
      choose(number);
      note(`entry ${number}`, find("#menu").value);
      note(`caption ${number}`, find("#caption").innerText);
      note(`plays ${number}`, isShown(find("#play")));
    }
  };

  // What is wrong with the layout as it stands. Texts may lie below the edge, if scrolling gets there.
  const layoutFaults = () => {
    const shown = selector => [...document.querySelectorAll(selector)].filter(isShown);
    const name = element => element.id || element.tagName;
    const page = document.documentElement;
    const faults = [];
    const parts = shown("h1, select, #caption, #board, #status, #note, #marks, #rate, input, button");
    parts.forEach((part, index) => {
      const {left, top, right, bottom, width, height} = box(part);
      const isControl = part.matches("select, input, button");
      if (left < 0 || top < 0 || right > page.clientWidth) faults.push(`${name(part)} is outside`);
      if (bottom > (isControl ? innerHeight : page.scrollHeight) + 1) faults.push(`${name(part)} is low`);
      if (part.matches("button") && Math.min(width, height) < 44) faults.push(`${name(part)} is small`);
      const isCut = part.scrollWidth > part.clientWidth + 1 || part.scrollHeight > part.clientHeight + 1;
      if (isCut && !isControl) faults.push(`${name(part)} is cut`);
      for (const other of parts.slice(index + 1)) {
        const across = Math.min(right, box(other).right) - Math.max(left, box(other).left);
        const down = Math.min(bottom, box(other).bottom) - Math.max(top, box(other).top);
        if (across > 1 && down > 1) faults.push(`${name(part)} covers ${name(other)}`);
      }
    });
    if (find("#menu").length === 1 && isShown(find("#menu"))) faults.push("a menu has one entry");
    return faults;
  };

  // Runs in a small frame, and looks at each entry at its start, its first mark and its end.
  window.useSmallWindow = () => {
    const faults = new Set();
    for (let number = 1; number <= find("#menu").length; ++number) {
      choose(number);
      const board = JSON.stringify(box(find("#board")));
      for (const key of ["Home", "n", "End"]) {
        press(key);
        wait(0);
        for (const fault of layoutFaults()) faults.add(`${number}: ${fault}`);
        if (JSON.stringify(box(find("#board"))) !== board) faults.add(`${number}: the board jumps`);
      }
    }
    return [...faults].join(", ") || "none";
  };
  window.countNumbers = () => {
    const numbers = new Set();
    CanvasRenderingContext2D.prototype.fillText = text => numbers.add(text);
    choose(find("#menu").length);
    return numbers.size;
  };

  // Phones held either way, and windows of 1920x970 and 1280x650 at 300%.
  const smallWindows = [[320, 568], [568, 320], [568, 270], [640, 323], [427, 216]];
  const useSmallWindows = () => {
    for (const {width, height, contentWindow} of document.querySelectorAll("iframe")) {
      note(`faults ${width}x${height}`, contentWindow.useSmallWindow());
      note(`numbers ${width}x${height}`, contentWindow.countNumbers());
    }
  };
  const uses = {
    play: [useSmallBoard, useLargeBoard],
    menu: [useMenu, useKeysAfterControls, useWalk, useSmallWindows],
    walk: [useMarks, useSmallWindows],
    file: [readEntries, useSmallWindows],
  }[scene];

  addEventListener("DOMContentLoaded", () => {
    if (window !== top || !uses.includes(useSmallWindows)) return;
    const srcdoc = `<!DOCTYPE html>${document.documentElement.outerHTML}`;
    for (const [width, height] of smallWindows) {
      const frame = Object.assign(document.createElement("iframe"), {width, height, srcdoc});
      frame.style.position = "fixed";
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
      for (const use of uses) use();
    } catch (error) {
      note("error", error);
    }
    const hex = byte => byte.toString(16).padStart(2, "0");
    const report = `report=${Array.from(new TextEncoder().encode(lines.join("\n")), hex).join("")};`;
    // Chromium prints the page, and Firefox what is dumped.
    document.body.textContent = report;
    if ("dump" in window) dump(report);
  });
}
