#pragma once

// The report's script for the map, the word search and the training curve.

#include <string_view>

namespace kedge::detail {

inline constexpr std::string_view report_script_charts = R"script(
const mapSize = 520;

function placeCircles() {
  const xs = topics.map((topic) => topic.place[0]);
  const ys = topics.map((topic) => topic.place[1]);
  const [left, right, low, high] = [least(xs), greatest(xs), least(ys), greatest(ys)];
  const scale = 0.8 * mapSize / Math.max(right - left, high - low, 0.01);
  const radius = Math.min(0.3 * mapSize, 0.16 * mapSize / Math.sqrt(greatest(topics.map((topic) => topic.share))));
  // A small offset in a different direction for each lets coinciding circles part.
  return topics.map(({share}, t) => ({
    x: mapSize / 2 + scale * (xs[t] - (left + right) / 2) + Math.cos(t),
    y: mapSize / 2 - scale * (ys[t] - (low + high) / 2) + Math.sin(t),
    r: Math.max(3, radius * Math.sqrt(share)),
  }));
}

// Pushes overlapping circles apart. Sorting by left edge spares most of the pairs.
function separate(circles) {
  const gap = 1.5;
  const sorted = [...circles];
  for (let round = 0, moved = true; moved && round < Math.min(300, 1e5 / circles.length); ++round) {
    moved = false;
    sorted.sort((a, b) => a.x - a.r - (b.x - b.r));
    for (let i = 0; i < sorted.length; ++i) {
      const a = sorted[i];
      for (let j = i + 1; j < sorted.length && sorted[j].x - sorted[j].r < a.x + a.r + gap; ++j) {
        const b = sorted[j];
        const dx = b.x - a.x, dy = b.y - a.y;
        const distance = Math.sqrt(dx * dx + dy * dy) || 1;
        const push = (a.r + b.r + gap - distance) / distance / 2;
        if (push > 0.002) {
          a.x -= push * dx; a.y -= push * dy;
          b.x += push * dx; b.y += push * dy;
          moved = true;
        }
      }
    }
  }
}

function drawMap(onPick) {
  const circles = placeCircles();
  separate(circles);
  const extent = (axis) => {
    const from = least(circles.map((c) => c[axis] - c.r)), to = greatest(circles.map((c) => c[axis] + c.r));
    const size = Math.max(mapSize, to - from + 10);
    return [(from + to - size) / 2, size];
  };
  const [[left, width], [top, height]] = [extent('x'), extent('y')];
  byId('map').setAttribute('viewBox', `${left} ${top} ${width} ${height}`);
  for (const topic of topics) {
    const {x, y, r} = circles[topic.number];
    const hint = `${titleOf(topic)}: ${spell(topic.rankings.at(-1).slice(0, 5))}`;
    topic.mark = svg('g', {}, svg('circle', {cx: x, cy: y, r}, svg('title', {}, hint)));
    if (r >= 7) topic.mark.append(svg('text', {x, y, 'font-size': Math.min(15, 0.95 * r)}, topic.number));
    topic.mark.onclick = () => onPick(topic);
    byId('map').append(topic.mark);
  }
}

function drawCurve() {
  const known = data.passes.filter((pass) => pass.perplexity !== null);
  const passes = `${counted(data.passes.length, 'pass', 'passes')}, ${data.stop}.`;
  if (known.length === 0) {
    byId('training').textContent =
      data.passes.length ? `${passes} None measured perplexity.` : 'The model records no passes.';
    byId('curve').remove();
    return;
  }
  const values = known.map((pass) => pass.perplexity);
  const figure = (value) => value.toLocaleString('en', {maximumSignificantDigits: 4});
  byId('training').textContent = `${passes} Perplexity on the training documents: ${figure(values.at(-1))}.`;
  const [first, last, low, high] = [data.passes[0].pass, data.passes.at(-1).pass, least(values), greatest(values)];
  const x = (pass) => 60 + 430 * (last > first ? (pass - first) / (last - first) : 0.5);
  const y = (value) => 130 - 118 * (high > low ? (value - low) / (high - low) : 0.5);
  const curve = fill(byId('curve'), {viewBox: '0 0 520 160'}, []);
  for (const value of new Set([low, (low + high) / 2, high])) {
    curve.append(svg('line', {x1: 56, x2: 494, y1: y(value), y2: y(value)}),
                 svg('text', {x: 26, y: y(value)}, figure(value)));
  }
  for (const pass of new Set([first, last])) curve.append(svg('text', {x: x(pass), y: 150}, `pass ${pass}`));
  curve.append(svg('polyline', {points: known.map((p) => `${x(p.pass)},${y(p.perplexity)}`).join(' ')}));
  for (const p of known.slice(known.length > 60 ? -1 : 0)) {
    const hint = svg('title', {}, `Pass ${p.pass}: ${figure(p.perplexity)}`);
    curve.append(svg('circle', {cx: x(p.pass), cy: y(p.perplexity), r: 3}, hint));
  }
}
)script";

inline constexpr std::string_view report_script_panels = R"script(
let chosen = null;  // the topic on show
let sought = null;  // the word whose topics are listed
let listed = [];

const ranking = (topic) => topic.rankings[Math.round(byId('relevance').value * (topic.rankings.length - 1))];

function showWords() {
  byId('lambda').textContent = `\u03bb = ${Number(byId('relevance').value).toFixed(1)}`;
  const ids = ranking(chosen);
  const longest = greatest(ids.map((id) => words.get(id).probability));
  const bar = (mass) => html('i', {style: `width: ${100 * mass / longest}%`});
  byId('words').replaceChildren(...ids.map((id) => {
    const word = words.get(id);
    const probability = chosen.probabilities[chosen.words.indexOf(id)];
    const label = html('button', {class: word === sought ? 'clip sought' : 'clip', title: word.text}, word.text);
    label.onclick = () => {
      byId('search').value = word.text;
      search(word);
      byId('topics').focus({preventScroll: true});
    };
    const bars = html('span', {class: 'bar'}, bar(word.probability), bar(probability * chosen.share));
    return html('li', {}, label, bars, html('small', {}, percent(probability)));
  }));
}

function showExample() {
  const read = button({class: 'action'}, () => go(`topic-${chosen.number}`), 'Read this topic');
  byId('example').replaceChildren(...quotation(chosen), read);
}

// Scrolls the list alone, where scrollIntoView would move the page too.
function reveal(row) {
  const list = byId('topics');
  const lowest = row.offsetTop + row.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(row.offsetTop, Math.max(list.scrollTop, lowest));
}

function choose(topic) {
  chosen?.mark.classList.remove('chosen');
  chosen?.row.setAttribute('aria-selected', false);
  chosen = topic;
  topic.mark.classList.add('chosen');
  topic.row.setAttribute('aria-selected', true);
  byId('topics').setAttribute('aria-activedescendant', topic.row.id);
  byId('topic').textContent = titleOf(topic);
  byId('facts').textContent = topic.words.length === 0 ? 'This topic has no words.' :
    `${topic.percent} of the text \u00b7 coherence (NPMI) ${topic.npmi.toFixed(3)}`;
  showWords();
  showExample();
  reveal(topic.row);
}

function listTopics() {
  const order = byId('order').value;
  byId('order').disabled = sought !== null;
  listed = sought ? sought.topics.map((t) => topics[t]) :
    [...topics].sort((a, b) => (order === 'number' ? 0 : b[order] - a[order]));
  listed.forEach((topic, i) => {
    topic.row.children[1].textContent =
      (topic.name ? `${topic.name}: ` : '') + (spell(ranking(topic).slice(0, 6)) || '(no words)');
    topic.row.children[2].textContent =
      sought ? percent(sought.shares[i]) : order === 'npmi' ? topic.npmi.toFixed(3) : topic.percent;
  });
  byId('topics').replaceChildren(...listed.map((topic) => topic.row));
  const shown = new Set(listed);
  for (const topic of topics) topic.mark.classList.toggle('faint', !shown.has(topic));
}

function seek(word, stay = false) {
  sought = word;
  const among = words.size < data.vocabulary ? ` among the ${counted(words.size, 'word')} in this report` : '';
  byId('found').textContent = word ? `The main topics of \u201c${word.text}\u201d, with their shares of its use.` :
    byId('search').value.trim() ? `No such word${among}.` : '';
  for (const match of byId('matches').children) match.setAttribute('aria-pressed', match.word === word);
  listTopics();
  choose(listed.includes(chosen) && (stay || !word) ? chosen : listed[0] ?? chosen);
}

// The word itself comes first, then words that start with the query, then those that hold it.
function search(preferred) {
  const query = fold(byId('search').value.trim()).replace(/\s+/g, '_');
  const rank = (word) => (word === preferred) + (word.folded === query) + word.folded.startsWith(query);
  const matches = !query ? [] : [...words.values()]
    .filter((word) => word.folded.includes(query))
    .sort((a, b) => rank(b) - rank(a) || b.probability - a.probability)
    .slice(0, 8);
  byId('matches').replaceChildren(...matches.map((word) =>
    Object.assign(html('button', {class: 'clip'}, word.text), {word, onclick: () => seek(word)})));
  seek(matches[0] ?? null, preferred !== undefined);
}

function moveInList(event) {
  const steps = {ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: Infinity, Home: -Infinity};
  if (event.key in steps && listed.length > 0) {
    event.preventDefault();
    choose(listed[Math.max(0, Math.min(listed.length - 1, listed.indexOf(chosen) + steps[event.key]))]);
  }
}

function startExplorer() {
  for (const topic of topics) {
    topic.row = html('li', {id: `row-${topic.number}`, role: 'option', 'aria-selected': false},
                     html('b', {}, topic.number), html('span', {class: 'clip', dir: 'auto'}), html('span', {}));
    topic.row.onclick = () => choose(topic);
  }
  drawMap(choose);
  byId('topics').onkeydown = moveInList;
  byId('search').oninput = () => search();
  byId('order').onchange = () => { listTopics(); reveal(chosen.row); };
  byId('relevance').oninput = () => { listTopics(); showWords(); };
  search();
}

function startTraining() {
  byId('model').textContent = [
    counted(data.vocabulary, 'word'),
    counted(data.tokens, 'token') + (data.unknown > 0 ? ` (${percent(data.unknown)} of all were unknown)` : ''),
    `mean coherence ${(topics.reduce((sum, topic) => sum + topic.npmi, 0) / topics.length).toFixed(3)}`,
  ].join(' \u00b7 ');
  drawCurve();
}
)script";

}  // namespace kedge::detail
