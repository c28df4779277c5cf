// What can be said of shares by group and over time.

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
