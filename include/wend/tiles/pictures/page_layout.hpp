// The style and the controls of `HtmlPage`.
#pragma once

#include <string_view>

namespace wend::detail {

inline constexpr std::string_view page_head = R"html(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: dark; accent-color: #ffd646; }
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body { display: flex; flex-direction: column; gap: 10px; height: 100vh; height: 100dvh; margin: 0;
       padding: 14px 18px; background: #14171f; color: #e9ecf3; font: 15px system-ui, sans-serif; }
header, .row { display: flex; align-items: center; justify-content: space-between; gap: 8px; }
h1 { margin: 0; font-size: 18px; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
main { position: relative; flex: 1; min-height: 80px; }
canvas { position: absolute; width: 100%; height: 100%; cursor: pointer; }
footer { display: grid; gap: 6px; width: 100%; max-width: 760px; margin: 0 auto; }
button, select { height: 32px; padding: 0 10px; border: 0; border-radius: 6px; background: #2a3040;
                 color: inherit; font: inherit; cursor: pointer; }
button:hover { background: #3a4258; }
select { max-width: 60%; }
label, output { font-variant-numeric: tabular-nums; white-space: nowrap; }
.row { flex-wrap: wrap; }
#play { width: 72px; background: #ffd646; color: #14171f; font-weight: 600; }
#scrub { width: 100%; margin: 0; }
#speed { width: 110px; vertical-align: middle; }
#rate { display: inline-block; min-width: 140px; }
#recent { color: #8b93a7; font-family: ui-monospace, monospace; letter-spacing: 2px;
          white-space: pre; }
#recent b { color: #ffd646; }
small { color: #8b93a7; text-align: center; }
</style>
)html";

inline constexpr std::string_view page_body = R"html(
<main><canvas id="board" role="img" aria-label="The board"></canvas></main>
<noscript>This page needs JavaScript to draw the board.</noscript>
<p id="nothing" hidden>There is no solution to show.</p>
<footer>
<div class="row">
<output id="status" aria-live="off"></output>
<span id="recent"><span></span><b></b><span></span></span>
</div>
<input id="scrub" type="range" min="0" value="0" aria-label="Move">
<div class="row">
<span>
<button id="first" aria-label="Start" title="Start (Home)">&laquo;</button>
<button id="back" aria-label="Step back" title="Step back (Left)">&lsaquo;</button>
<button id="play" title="Play or pause (Space)">Play</button>
<button id="next" aria-label="Step forward" title="Step forward (Right)">&rsaquo;</button>
<button id="last" aria-label="End" title="End (End)">&raquo;</button>
</span>
<label><input id="speed" type="range" min="0" aria-label="Speed"> <span id="rate"></span></label>
</div>
<small>Space plays &middot; &larr; &rarr; step &middot; &uarr; &darr; speed &middot; 0&ndash;9
jump</small>
</footer>
)html";

}  // namespace wend::detail
