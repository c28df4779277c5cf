// The comparisons by group and over time. Every finding comes with the data, and none is made here.

const indices = (list) => [...list.keys()];

// The levels with so little data that their intervals would flatten a chart.
function thinLevels({shares, levels, documents, trend}) {
  const widths = levels.map((_, i) => shares.reduce((sum, s) => sum + (s.high[i] ?? 1) - (s.low[i] ?? 0), 0));
  const usual = [...widths].sort((a, b) => a - b)[widths.length >> 1];
  const most = greatest(documents);
  return widths.map((width, i) => width > 4 * usual || (!trend && documents[i] < Math.min(5, most / 4)));
}

const byTopic = ({value, low, high}) => topics.map((_, t) => ({value: value[t], low: low[t], high: high[t]}));

// `number` is that of the section, which a stratum shares with the whole.
function prepared(given, number, whole) {
  const effect = {...given, number, whole, view: `by-${number}`, shares: byTopic(given.shares),
                  differences: byTopic(given.differences)};
  effect.isThin = thinLevels(effect);
  effect.isLine = Boolean(effect.time || effect.trend) || (effect.kind === 'number' && effect.levels.length > 12);
  effect.findings = given.findings.map((finding) => ({...finding, effect, topic: topics[finding.topic]}));
  effect.within = (given.within ?? []).map((stratum) => prepared(stratum, number, effect));
  return effect;
}
const effects = data.effects.map((effect, number) => prepared(effect, number));

// A topic without a finding still has its chart.
const findingOf = (effect, topic) =>
  effect.findings.find((finding) => finding.topic === topic && finding.kind !== 'interaction') ??
    {effect, topic, level: -1, high: []};

const columnName = (column) => own(column.replaceAll('_', ' '));
const headingOf = (effect) => [effect.trend ? 'Trend over ' : 'By ', columnName(effect.column),
                               ...(effect.withinColumn ? [' and ', columnName(effect.withinColumn)] : [])];
const stratumName = (effect) => [columnName(effect.withinColumn), ': ', own(effect.withinLevel)];
const rangeOf = ({low, high}, i) =>
  (low[i] === null ? 'too little data for a range' : `${percent(low[i])} to ${percent(high[i])}`);

const isComparable = ({shares}) => shares[0].low.filter((low) => low !== null).length > 1;
const verdictOf = (effect, scope = '') =>
  (isComparable(effect) ? `No topic differs clearly${scope}.` : 'There is too little data to compare.');

// Figures are bold, and right-to-left names are kept from reordering the sentence.
function sentenceOf({effect, text}) {
  if (!isComparable(effect) && !text) return [verdictOf(effect)];
  if (!text) return [effect.time ? 'No clear change.' : 'No clear difference.'];
  return text.split(/(<?\d+\.\d%|[+-]?\d+\.\d+ points|[\u0590-\u08ff]+(?: [\u0590-\u08ff]+)*)/)
    .map((part, i) => (i % 2 === 0 ? part : /[%s]$/.test(part) ? html('b', {}, part) : own(part)));
}

// The findings under their headings, and then the other topics.
function groupsOf(effect) {
  const headings = {rose: 'Rose', fell: 'Fell', peaked: 'Peaked', gap: 'Clear differences'};
  const rest = byShare.map((topic) => findingOf(effect, topic)).filter(({text}) => !text);
  return [...Object.entries(headings).map(([kind, heading]) =>
            [heading, effect.findings.filter((finding) => finding.kind === kind)]),
          [effect.time ? 'No clear change' : 'No clear difference', rest]].filter(([, group]) => group.length > 0);
}

// The level where the topic is most clearly high, or -1.
function highLevelOf({effect, topic, level, high}) {
  const {value} = effect.shares[topic.number];
  return high.includes(level) ? level : high.reduce((a, b) => (a < 0 || value[b] > value[a] ? b : a), -1);
}

// One from that level. Documents know their level only in the whole.
const documentFor = (finding) => (finding.effect.whole ? undefined :
  finding.topic.documents.find((doc) => doc.levels[finding.effect.number] === highLevelOf(finding)));

// For a level, the topics that are clearly higher there than elsewhere.
function standingOut(effect, level) {
  return effect.findings.filter(({high}) => high.includes(level)).map(({topic}) =>
    ({topic, share: effect.shares[topic.number].value[level], elsewhere: effect.others[topic.number][level]}))
    .sort((a, b) => b.share - b.elsewhere - (a.share - a.elsewhere)).slice(0, 5);
}

const wordsAt = ({effect, topic}, level) =>
  (effect.words[topic.number][level] ?? []).map((word) => word.replace(/(?<=[^_])_(?=[^_])/g, ' ')).join(', ');
