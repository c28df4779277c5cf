#pragma once

// The report's style and markup. Its script fills them in.

#include <string_view>

namespace kedge::detail {

inline constexpr std::string_view report_head = R"page(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>Topics</title>
<style>
:root {
  color-scheme: light dark;
  --page: #f3f5f7; --card: #fff; --ink: #1b2733; --muted: #5a6978; --line: #dde3e9;
  --main: #2470a3; --pale: #cfe1ee; --tint: #e9f2f9; --chosen: #f5a65b; --edge: #b35a0b;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #11171d; --card: #1a222b; --ink: #e4eaf0; --muted: #9aa9b8; --line: #2e3a46;
    --main: #6db3e2; --pale: #2f4a60; --tint: #223342; --chosen: #a3560f; --edge: #f5a65b;
  }
}
* { box-sizing: border-box; }
body { max-width: 1600px; margin: 0 auto; padding: 18px 22px; background: var(--page); color: var(--ink);
       font: 14px/1.4 system-ui, sans-serif; font-variant-numeric: tabular-nums; }
h1 { margin: 0; font-size: 24px; overflow-wrap: anywhere; }
h2 { margin: 0 0 4px; font-size: 16px; }
p { margin: 0 0 8px; color: var(--muted); }
ol { margin: 0; padding: 0; list-style: none; }
input, select, button { font: inherit; color: inherit; accent-color: var(--main); }
button { padding: 0; border: 0; background: none; text-align: start; cursor: pointer; }
button:hover { text-decoration: underline; }
:focus-visible { outline: 2px solid var(--main); outline-offset: 1px; }
main { display: grid; grid-template-columns: repeat(3, minmax(0, 1fr)); gap: 14px;
       margin-top: 14px; }
main > div { display: flex; flex-direction: column; gap: 14px; }
section { padding: 14px; border: 1px solid var(--line); border-radius: 10px; background: var(--card); }
svg { display: block; width: 100%; }
svg text { fill: var(--ink); text-anchor: middle; dominant-baseline: central; pointer-events: none; }
.note, small { color: var(--muted); font-size: 12px; }
.note { margin: 6px 0 0; }
.clip { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; unicode-bidi: isolate; }
.row { display: flex; align-items: center; justify-content: space-between; gap: 10px; margin-bottom: 8px; }
#search, select { padding: 5px 9px; border: 1px solid var(--muted); border-radius: 6px; background: var(--card); }
#search { width: 100%; }
#matches button { max-width: 100%; margin: 6px 4px 0 0; padding: 1px 9px; border-radius: 11px;
                  background: var(--tint); }
#matches [aria-pressed=true] { background: var(--main); color: var(--card); }
#browse { display: flex; flex: 1; flex-direction: column; }
#topics { position: relative; flex: 1 1 380px; overflow-y: auto; }
#topics li { display: grid; grid-template-columns: 2.3em minmax(0, 1fr) auto; gap: 6px; padding: 5px 8px;
             border-radius: 6px; cursor: pointer; }
#topics li:hover { background: var(--tint); }
#topics li[aria-selected=true] { background: var(--chosen); }
#map circle { fill: var(--pale); stroke: var(--main); cursor: pointer; }
#map circle:hover { stroke-width: 3; }
#map .chosen circle { fill: var(--chosen); stroke: var(--edge); stroke-width: 2.5; }
#map .faint { opacity: .2; }
#curve text { fill: var(--muted); font-size: 12px; }
#curve line { stroke: var(--line); }
#curve polyline { fill: none; stroke: var(--main); stroke-width: 2; }
#curve circle { fill: var(--main); }
#relevance { flex: 1; min-width: 0; }
#words li { display: grid; grid-template-columns: 36% minmax(0, 1fr) 4em; gap: 8px; align-items: center; }
#words button { text-align: end; }
#words small, #documents li > :nth-child(even) { text-align: end; }
#words .sought { color: var(--edge); font-weight: bold; }
.bar { position: relative; height: 13px; }
.bar i { position: absolute; height: 100%; border-radius: 2px; background: var(--pale); }
.bar i + i { min-width: 1px; background: var(--main); }
#documents li { display: grid; grid-template-columns: minmax(0, 1fr) auto; column-gap: 10px; padding: 3px 0;
                border-top: 1px solid var(--line); }
@media (max-width: 1050px) {
  main { grid-template-columns: repeat(2, minmax(0, 1fr)); }
  main > div:nth-child(2) { order: 1; }
}
@media (max-width: 680px) { main { grid-template-columns: minmax(0, 1fr); } }
</style>
</head>
)page";

inline constexpr std::string_view report_body = R"page(<body>
<header>
  <h1 id="title" dir="auto"></h1>
  <p id="summary"></p>
  <noscript>This report needs JavaScript.</noscript>
</header>
<main>
  <div>
    <section>
      <h2><label for="search">Find a word</label></h2>
      <input id="search" type="search" autocomplete="off" placeholder="Type to see its topics">
      <div id="matches"></div>
      <p id="found" class="note" role="status"></p>
    </section>
    <section id="browse">
      <div class="row">
        <h2 id="topics-heading">Topics</h2>
        <select id="order" aria-label="Order of topics">
          <option value="share">by share</option>
          <option value="npmi">by coherence</option>
          <option value="number">by number</option>
        </select>
      </div>
      <ol id="topics" role="listbox" tabindex="0" aria-labelledby="topics-heading"></ol>
    </section>
  </div>
  <div>
    <section>
      <h2>Map</h2>
      <svg id="map" role="img" aria-label="Map of the topics in the list"></svg>
      <p class="note">Area is share, and topics with similar words lie near each other: principal coordinates of
        the Hellinger distance, with circles moved apart so that they do not overlap.</p>
    </section>
    <section>
      <h2>Training</h2>
      <p id="training"></p>
      <svg id="curve" role="img" aria-label="Perplexity by pass"></svg>
    </section>
  </div>
  <div>
    <section>
      <h2 id="topic"></h2>
      <p id="facts"></p>
      <div class="row">
        <small>distinctive</small>
        <input id="relevance" type="range" min="0" max="1" step="0.1" value="0.6" aria-label="Relevance">
        <small>frequent</small>
        <span id="lambda"></span>
      </div>
      <ol id="words"></ol>
      <p class="note">The strong bar is the word's use in this topic, the pale one its use in all topics.
        The figure is p(word | topic).</p>
    </section>
    <section>
      <h2>Top documents</h2>
      <ol id="documents"></ol>
    </section>
  </div>
</main>
)page";

}  // namespace kedge::detail
