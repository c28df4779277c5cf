#pragma once

// The report's head and style.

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
  --main: #2470a3; --pale: #cfe1ee; --tint: #e9f2f9; --chosen: #f5a65b; --edge: #b35a0b; --mark: #fdeec2;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --page: #11171d; --card: #1a222b; --ink: #e4eaf0; --muted: #9aa9b8; --line: #2e3a46;
    --main: #6db3e2; --pale: #2f4a60; --tint: #223342; --chosen: #a3560f; --edge: #f5a65b; --mark: #54461c;
  }
}
* { box-sizing: border-box; }
body { max-width: 1360px; margin: 0 auto; padding: 18px 22px; background: var(--page); color: var(--ink);
       font: 15px/1.45 system-ui, sans-serif; overflow-wrap: anywhere; }
[hidden] { display: none; }
h1 { margin: 0; font-size: 26px; }
h2 { margin: 0 0 4px; font-size: 20px; }
h3, h4, .card h2 { margin: 0 0 4px; font-size: 16px; }
.part { margin: 24px 0 8px; font-size: 17px; }
p { margin: 0 0 8px; color: var(--muted); }
ol { margin: 0; padding: 0; list-style: none; }
input, select, button { font: inherit; color: inherit; accent-color: var(--main); }
button { padding: 0; border: 0; background: none; text-align: start; cursor: pointer; }
button:hover { text-decoration: underline; }
:focus-visible { outline: 2px solid var(--main); outline-offset: 1px; }
[role=tabpanel]:focus-visible { outline: none; }
header .row { align-items: start; margin: 0; }
#tabs { display: flex; flex-wrap: wrap; gap: 0 22px; margin-bottom: 20px; border-bottom: 1px solid var(--line); }
#tabs button { padding: 9px 0; border-bottom: 3px solid transparent; color: var(--muted); font-weight: 600; }
#tabs [aria-selected=true] { border-color: var(--main); color: var(--ink); }
.action { flex: none; max-width: 100%; padding: 5px 12px; border: 1px solid var(--line); border-radius: 6px;
          background: var(--card); color: var(--main); }
.link { color: var(--main); }
.number { padding: 0 6px; border-radius: 5px; background: var(--tint); color: var(--muted); font-size: .85em; }
.unbroken, .number, .share { white-space: nowrap; }
.cards { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 340px), 1fr)); gap: 14px; }
.card { min-width: 0; padding: 14px; border: 1px solid var(--line); border-radius: 10px; background: var(--card); }
.card .row { align-items: baseline; margin-bottom: 4px; }
#glance, .highlights, #all-topics { margin-bottom: 28px; }
.finding, .share { color: var(--ink); }
#glance { columns: 270px; column-gap: 24px; font-size: 14px; }
#glance li { display: flex; justify-content: space-between; gap: 8px; padding: 4px 0 5px; break-inside: avoid;
             background: linear-gradient(var(--pale), var(--pale)) 0 100% / var(--width) 3px no-repeat; }
#glance button { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
#glance :focus-visible { outline-offset: 0; }
#tree .cards { align-items: start; margin-bottom: 28px; }
#tree ul { margin: 0 0 8px; padding: 0; padding-inline-start: 12px; border-inline-start: 2px solid var(--line);
           list-style: none; font-size: 14px; }
#tree .row > :first-child { min-width: 0; overflow-wrap: anywhere; }
figure { margin: 10px 0 0; }
blockquote { margin: 0; padding-inline-start: 10px; border-inline-start: 3px solid var(--pale); }
figure blockquote { font-size: 14px; }
figcaption, .source { margin: 4px 0; color: var(--muted); font-size: 12px; }
mark { border-radius: 3px; background: var(--mark); color: inherit; }
summary { width: fit-content; margin-top: 6px; padding: 3px 0; color: var(--main); cursor: pointer; }
.whole { margin-top: 4px; line-height: 1.6; white-space: pre-line; }
#documents { display: grid; gap: 10px; }
.sides { display: flex; flex-flow: row-reverse wrap; align-items: start; justify-content: left; gap: 18px; }
.sides > .cards { flex: 1 1 340px; }
.sides > section { flex: 2 1 560px; min-width: 0; max-width: 880px; }
#downloads, #turner { display: flex; flex-wrap: wrap; gap: 8px; margin: 8px 0 16px; }
#picker { flex: 0 1 420px; width: 0; min-width: 36%; }
.notes { max-width: 860px; margin: 0; padding-inline-start: 20px; color: var(--muted); }
table { width: 100%; border-collapse: collapse; font-size: 13px; }
th, td { padding: 3px 4px; border-top: 1px solid var(--line); text-align: end; overflow-wrap: normal; }
tr > :first-child { text-align: start; overflow-wrap: anywhere; }
.dots { display: grid; grid-template-columns: fit-content(38%) minmax(0, 1fr) auto; gap: 1px 12px; font-size: 13px; }
.dots li { display: grid; grid-column: 1 / -1; grid-template-columns: subgrid; }
.dots li > :nth-child(3) { text-align: end; }
.dots .top { --main: var(--edge); font-weight: 600; }
.track { position: relative; border-inline: 1px solid var(--line); }
.track i { position: absolute; top: 50%; border-radius: 5px; background: var(--main); }
.range { height: 6px; margin-top: -3px; opacity: .35; }
.range.unknown { opacity: .1; }
.dot { width: 8px; height: 8px; margin: -4px; }
.axis { display: flex; justify-content: space-between; }
.line line { stroke: var(--line); }
.line text { fill: var(--muted); font-size: 11px; }
.line .end { text-anchor: end; }
.line polygon { fill: var(--main); opacity: .2; }
.line polyline { fill: none; stroke: var(--main); stroke-width: 2; stroke-linejoin: round; }
.line circle { fill: var(--main); }
.line .thin { fill: var(--card); stroke: var(--main); }
.line .hidden:not(:hover) { opacity: 0; }
#explorer { display: grid; grid-template-columns: repeat(3, minmax(0, 1fr)); gap: 14px; font-size: 14px; }
#explorer > div { display: flex; flex-direction: column; gap: 14px; }
#example figure { margin-bottom: 10px; }
#view-training .card { max-width: 720px; }
svg { display: block; width: 100%; }
svg text { fill: var(--ink); text-anchor: middle; dominant-baseline: central; pointer-events: none; }
.note, small { color: var(--muted); font-size: 12px; }
.note { margin: 6px 0 0; }
.clip { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; unicode-bidi: isolate; }
.row { display: flex; align-items: center; justify-content: space-between; gap: 10px; margin-bottom: 8px; }
#search, select { max-width: 100%; padding: 5px 9px; border: 1px solid var(--muted); border-radius: 6px;
                  background: var(--card); }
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
#words small { text-align: end; }
#words .sought { color: var(--edge); font-weight: bold; }
.bar { position: relative; height: 13px; }
.bar i { position: absolute; height: 100%; border-radius: 2px; background: var(--pale); }
.bar i + i { min-width: 1px; background: var(--main); }
@media screen and (max-width: 1050px) {
  #explorer { grid-template-columns: repeat(2, minmax(0, 1fr)); }
  #explorer > div:nth-child(2) { order: 1; }
}
@media screen and (max-width: 680px) {
  body { padding: 12px; }
  h1 { font-size: 21px; }
  h2 { font-size: 18px; }
  #explorer { grid-template-columns: minmax(0, 1fr); }
  #tabs { column-gap: 16px; }
  #print { display: none; }
  [role=tabpanel] > .row, .highlights > .row { flex-wrap: wrap; row-gap: 0; }
}
@media print {
  @page { margin: 14mm; }
  body { padding: 0; background: none; font-size: 12px; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
  #tabs, .action, select, #tables, [role=tabpanel] { display: none; }
  [role=tabpanel].prints { display: block; }
  .prints + .prints { break-before: page; }
  .cards { grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 8px; }
  .highlights .cards { grid-template-columns: repeat(3, minmax(0, 1fr)); }
  #glance { columns: 2; font-size: 11px; }
  article, .highlights { break-inside: avoid; }
  .card { padding: 9px; }
  h2, .part, h2 + p { break-after: avoid; }
  h3, h4 { font-size: 13px; }
  figure blockquote, .dots, figcaption, .note, small { font-size: 11px; }
}
</style>
</head>
)page";

}  // namespace kedge::detail
