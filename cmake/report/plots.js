// The charts of shares by group and over time.

// A round end for an axis. One wide interval may run off the chart, where it would flatten all the rest.
function axisEnd({value, high}, levels) {
  const highest = (shares) => greatest(levels.map((i) => shares[i] ?? 0));
  const most = Math.max(highest(value), Math.min(highest(high), 1.6 * highest(value)));
  return [2, 4, 6, 8, 10, 12, 16, 20, 24, 30, 40, 50, 60, 80, 100].find((end) => end >= 100 * most) / 100;
}
const tick = (x) => `${Math.round(100 * x)}%`;

const firmLevels = (effect) => indices(effect.levels).filter((i) => !effect.isThin[i]);

// Of more than `most` levels it shows that of the finding, and those that are most clearly high.
function dotChart({effect, topic, level}, most, givenEnd) {
  const shares = effect.shares[topic.number];
  const levels = indices(effect.levels).sort((a, b) => (b === level) - (a === level) || shares.low[b] - shares.low[a])
    .slice(0, most).sort((a, b) => (effect.kind === 'number' ? a - b : shares.value[b] - shares.value[a]));
  const end = givenEnd ?? axisEnd(shares, levels);
  const x = (share) => `${100 * Math.min(1, share / end)}%`;
  const rows = levels.map((i) => html('li', {class: i === level ? 'top' : '', title: rangeOf(shares, i)},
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

function lineChart(finding, givenEnd) {
  const {effect, topic} = finding;
  const shares = effect.shares[topic.number];
  const levels = indices(effect.levels);
  const firm = firmLevels(effect);
  const observed = effect.observed[topic.number];
  const end = givenEnd ?? axisEnd(shares, firm);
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
    const dot = (observed ?? shares.value)[i];
    const look = dot > end || effect.isThin[i] ? 'thin' : observed ? 'observed' : levels.length > 15 ? 'hidden' : '';
    const radius = observed && levels.length > 15 ? 1.8 : 3.2;
    chart.append(svg('circle', {class: look, cx: x(i), cy: y(dot), r: radius}, svg('title', {}, hint)));
  }
  return chart;
}

const chartOf = (finding, most = 12, end = undefined) =>
  (finding.effect.isLine ? lineChart(finding, end) : dotChart(finding, most, end));

function figuresOf({effect, topic}) {
  const shares = effect.shares[topic.number];
  const row = (tag, ...cells) => html('tr', {}, ...cells.map((cell) => html(tag, {}, cell)));
  return html('details', {}, html('summary', {}, 'Show the figures'), html('table', {},
    row('th', own(effect.column), 'Share', '95% range', 'Main in', data.passages ? 'Passages' : 'Documents'),
    ...effect.levels.map((name, i) =>
      row('td', own(name), percent(shares.value[i]), rangeOf(shares, i),
          ...[effect.mains[topic.number][i], effect.documents[i]].map((count) => count.toLocaleString('en'))))));
}
