#pragma once

// The report's script for shares by group and over time: what can be said of them, and their charts.

#include <string_view>

namespace kedge::detail {

inline constexpr std::string_view report_script_findings = R"script(
const indices = (list) => [...list.keys()];
const bestOf = (list, score) => list.reduce((a, b) => (score(b) > score(a) ? b : a));

// Of more groups than this the lowest is a matter of chance, so the highest is set against all the others.
const fewGroups = 9;

function meanElsewhere({shares, documents}, topic, level) {
  const overOthers = (term) => documents.reduce((sum, n, i) => sum + (i === level ? 0 : n * term(i)), 0);
  return overOthers((i) => shares[topic.number].value[i]) / overOthers(() => 1);
}

// The levels with so little data that their intervals are far wider than most. No story starts or ends at one.
function thinLevels({shares, levels}) {
  const widths = levels.map((_, i) => shares.reduce((sum, s) => sum + (s.high[i] ?? 1) - (s.low[i] ?? 0), 0));
  const usual = [...widths].sort((a, b) => a - b)[widths.length >> 1];
  return widths.map((width) => width > 4 * usual);
}

// What can be said of one topic under one column. Levels are ranked by the cautious ends of their intervals, so that
// a small group's noise does not lead. `strength` is above 0 only if the intervals support the finding.
function findingOf(effect, topic) {
  const shares = effect.shares[topic.number];
  const low = (i) => shares.low[i] ?? 0, high = (i) => shares.high[i] ?? 1;
  const levels = indices(effect.levels);
  const [top, bottom] = [bestOf(levels, low), bestOf(levels, (i) => -high(i))];
  const [first, last] = [effect.isThin.indexOf(false), effect.isThin.lastIndexOf(false)];
  const gap = {effect, topic, top, bottom, peak: top, last, kind: 'gap', strength: low(top) - high(bottom),
               size: shares.value[top] - shares.value[bottom]};
  if (effect.kind === 'category') {
    if (levels.length <= fewGroups) return gap;
    const elsewhere = meanElsewhere(effect, topic, top);
    return {...gap, elsewhere, strength: low(top) - elsewhere, size: shares.value[top] - elsewhere};
  }
  const change = effect.differences[topic.number];
  const [rise, fall] = effect.versus === first ? [change.low[last] ?? -1, -(change.high[last] ?? 1)] :
                                                 [low(last) - high(first), low(first) - high(last)];
  const size = Math.abs(shares.value[last] - shares.value[first]);
  const shapes = [
    {...gap, kind: 'rose', top: last, bottom: first, strength: rise, size},
    {...gap, kind: 'fell', top: first, bottom: last, strength: fall, size},
    {...gap, kind: 'peaked', strength: low(top) - Math.max(high(first), high(last)),
     size: shares.value[top] - Math.max(shares.value[first], shares.value[last])},
  ];
  const clearest = bestOf(shapes, (shape) => shape.strength);
  return clearest.strength > 0 ? clearest : gap;
}

const isClear = (finding) => finding.strength > 0;
const effects = data.effects.map((effect, number) => {
  effect.number = number;
  effect.view = `by-${number}`;
  effect.isThin = thinLevels(effect);
  effect.findings = topics.map((topic) => findingOf(effect, topic));
  effect.ranked = [...effect.findings].sort((a, b) => isClear(b) - isClear(a) || b.size - a.size);
  return effect;
});
const headingOf = (effect) => [effect.trend ? 'Trend over ' : 'By ', own(effect.column.replaceAll('_', ' '))];
const rangeOf = ({low, high}, i) =>
  (low[i] === null ? 'too little data for a range' : `${percent(low[i])} to ${percent(high[i])}`);

function sentenceOf({effect, topic, kind, top, bottom, peak, last, elsewhere, strength}) {
  if (strength <= 0) return [effect.kind === 'category' ? 'No clear difference.' : 'No clear change.'];
  const where = {category: ' for ', number: ' at ', date: ' in '}[effect.kind];
  const preposition = (name) => (/^\d{4}$/.test(name) ? ' in ' : /^\d{4}-\d\d-\d\d$/.test(name) ? ' on ' : where);
  const at = (i) => [html('b', {}, percent(effect.shares[topic.number].value[i])), preposition(effect.levels[i]),
                     html('bdi', {class: effect.kind === 'category' ? '' : 'unbroken'}, effect.levels[i])];
  const {value, high} = effect.shares[topic.number];
  const end = value[peak] > (high[top] ?? 1) ? [', with a peak of ', ...at(peak), '.'] : ['.'];
  return {
    gap: [...at(top), ', against ',
          ...(elsewhere === undefined ? at(bottom) : [html('b', {}, percent(elsewhere)), ' for the others']), '.'],
    rose: ['Rose from ', ...at(bottom), ' to ', ...at(top), ...end],
    fell: ['Fell from ', ...at(top), ' to ', ...at(bottom), ...end],
    peaked: ['Peaked at ', ...at(top), ', and was ', ...at(last), '.'],
  }[kind];
}

// The findings under their headings, the largest first.
function groupsOf(effect) {
  const headings = {rose: 'Rose most', fell: 'Fell most', peaked: 'Rose, then fell',
                    gap: effect.kind === 'category' ? 'Differs most' : 'Other changes'};
  return [...Object.entries(headings).map(([kind, heading]) =>
            [heading, effect.ranked.filter((finding) => isClear(finding) && finding.kind === kind)]),
          [effect.kind === 'category' ? 'No clear difference' : 'No clear change',
           effect.ranked.filter((finding) => !isClear(finding))]].filter(([, findings]) => findings.length > 0);
}

// One from the level that the finding is about, or else from where the topic is strongest.
function documentFor({effect, topic, top, peak}) {
  const from = (level) => topic.documents.find((doc) => doc.levels[effect.number] === level);
  return from(top) ?? from(peak);
}

// For a level, the topics that are clearly above their mean over the other levels.
function standingOut(effect, level) {
  return topics.map((topic) => {
    const {value, low} = effect.shares[topic.number];
    const elsewhere = meanElsewhere(effect, topic, level);
    return {topic, share: value[level], elsewhere, lead: (low[level] ?? 0) - elsewhere};
  }).filter(({lead}) => lead > 0).sort((a, b) => b.lead - a.lead).slice(0, 3);
}
)script";

inline constexpr std::string_view report_script_plots = R"script(
// A round end for an axis. One wide interval may run off the chart, where it would flatten all the rest.
function axisEnd({value, high}, levels) {
  const highest = (shares) => greatest(levels.map((i) => shares[i] ?? 0));
  const most = Math.max(highest(value), Math.min(highest(high), 1.6 * highest(value)));
  return [2, 4, 6, 8, 10, 12, 16, 20, 24, 30, 40, 50, 60, 80, 100].find((end) => end >= 100 * most) / 100;
}
const tick = (x) => `${Math.round(100 * x)}%`;

// Of more than `most` levels it shows those that are most clearly high.
function dotChart({effect, topic, top, strength}, most) {
  const shares = effect.shares[topic.number];
  const levels = indices(effect.levels).sort((a, b) => shares.low[b] - shares.low[a]).slice(0, most)
    .sort((a, b) => shares.value[b] - shares.value[a]);
  const end = axisEnd(shares, levels);
  const x = (share) => `${100 * Math.min(1, share / end)}%`;
  const rows = levels.map((i) => html('li', {class: i === top && strength > 0 ? 'top' : '', title: rangeOf(shares, i)},
    html('span', {class: 'clip', dir: 'auto', title: effect.levels[i]}, effect.levels[i]),
    html('span', {class: 'track', role: 'img', 'aria-label': rangeOf(shares, i)},
         html('i', {class: shares.low[i] === null ? 'range unknown' : 'range',
                    style: `left: ${x(shares.low[i] ?? 0)}; right: calc(100% - ${x(shares.high[i] ?? 1)})`}),
         html('i', {class: 'dot', style: `left: ${x(shares.value[i])}`})),
    html('span', {}, percent(shares.value[i]))));
  const axis = html('li', {'aria-hidden': true}, html('span', {}),
                    html('small', {class: 'axis'}, html('span', {}, '0'), html('span', {}, tick(end))));
  const rest = effect.levels.length - levels.length;
  return html('div', {}, html('ol', {class: 'dots'}, ...rows, axis),
              rest > 0 ? note(`${rest} more are in the table to download.`) : '');
}

function lineChart(finding) {
  const {effect, topic} = finding;
  const shares = effect.shares[topic.number];
  const levels = indices(effect.levels);
  const firm = levels.filter((i) => !effect.isThin[i]);
  const end = axisEnd(shares, firm);
  const x = (i) => 38 + 288 * effect.places[i];
  const y = (share) => 112 - 102 * Math.min(1, share / end);
  const points = (share, of = levels) => of.map((i) => `${x(i).toFixed(1)},${y(share(i)).toFixed(1)}`);
  const label = html('span', {}, ...sentenceOf(finding)).textContent;
  const chart = svg('svg', {class: 'line', viewBox: '0 0 340 136', role: 'img', 'aria-label': label});
  for (const share of [0, end / 2, end]) {
    chart.append(svg('line', {x1: 38, x2: 326, y1: y(share), y2: y(share)}),
                 svg('text', {class: 'end', x: 32, y: y(share)}, tick(share)));
  }
  const band = [...points((i) => shares.high[i] ?? 1), ...points((i) => shares.low[i] ?? 0).reverse()];
  chart.append(svg('polygon', {points: band.join(' ')}),
               svg('polyline', {points: points((i) => shares.value[i], firm).join(' ')}));
  const width = (i) => 6.5 * effect.levels[i].length;
  const last = levels.length - 1;
  let free = 0;
  for (const i of levels) {
    const middle = Math.min(x(i), 340 - width(i) / 2);
    if (i === last || (middle - width(i) / 2 >= free && middle + width(i) / 2 + 10 < 340 - width(last)) || i === 0) {
      chart.append(svg('text', {x: middle, y: 127}, effect.levels[i]));
      free = middle + width(i) / 2 + 18;
    }
    const hint = `${effect.levels[i]}: ${percent(shares.value[i])} (${rangeOf(shares, i)})`;
    const look = effect.isThin[i] ? 'thin' : levels.length > 15 ? 'hidden' : '';
    if (shares.value[i] <= end) {
      chart.append(svg('circle', {class: look, cx: x(i), cy: y(shares.value[i]), r: 3.2}, svg('title', {}, hint)));
    }
  }
  return chart;
}

const chartOf = (finding, most = fewGroups) =>
  (finding.effect.kind === 'category' ? dotChart(finding, most) : lineChart(finding));

function figuresOf({effect, topic}) {
  const shares = effect.shares[topic.number];
  const row = (tag, ...cells) => html('tr', {}, ...cells.map((cell) => html(tag, {}, cell)));
  return html('details', {}, html('summary', {}, 'Show the figures'), html('table', {},
    row('th', own(effect.column), 'Share', '95% range', data.passages ? 'Passages' : 'Documents'),
    ...effect.levels.map((name, i) =>
      row('td', own(name), percent(shares.value[i]), rangeOf(shares, i), effect.documents[i].toLocaleString('en')))));
}
)script";

}  // namespace kedge::detail
