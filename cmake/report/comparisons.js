// The sections that compare groups and times.

function legendOf({isLine, trend, isThin, levels}) {
  const [mark, range] = isLine ? ['The line', 'band'] : ['A dot', 'bar'];
  const thin = isLine ? levels.filter((_, i) => isThin[i]) : [];
  return `${mark} is the topic\u2019s share of the text, and the ${range} around it is its 95% range. ` +
    (trend ? 'The dots are the shares before smoothing. ' : '') + 'Each chart has its own scale.' +
    (thin.length ? ` The line skips ${thin.join(', ')}, with too little data.` : '');
}

const statementOf = (finding) => [html('p', {class: 'finding'}, ...sentenceOf(finding)),
  finding.fragile ? html('p', {class: 'fragile'}, 'Other fits of the topics do not bear this out.') : ''];

// The words that set these levels apart, within the topic.
function wordsList(finding, levels) {
  return html('ol', {class: 'wording'}, ...levels.filter((level) => wordsAt(finding, level)).map((level) =>
    html('li', {}, html('b', {}, own(finding.effect.levels[level])), ' says more: ', own(wordsAt(finding, level)))));
}

function findingCard(finding) {
  const doc = documentFor(finding);
  return html('article', {class: 'card'}, html('h4', {}, topicLink(finding.topic)), ...statementOf(finding),
              chartOf(finding), wordsList(finding, [highLevelOf(finding)]), ...(doc ? quotation(finding.topic, doc) : []));
}

function highlights(effect) {
  const {findings} = effect;
  // The largest rise and the largest fall are shown, so that large falls do not hide every rise.
  const leads = [['rose', 'peaked'], ['fell']].map((kinds) => findings.find(({kind}) => kinds.includes(kind)));
  const chosen = [...new Set([...leads, ...findings.filter(({fragile}) => !fragile), ...findings])]
    .filter(Boolean).slice(0, 3);
  const shown = findings.filter((finding) => chosen.includes(finding));
  const what = effect.time ? 'what changed most' : 'what differs most';
  const inStrata = effect.within.some((stratum) => stratum.findings.length > 0);
  return html('section', {class: 'highlights'},
    html('div', {class: 'row'}, html('h2', {}, ...headingOf({...effect, withinColumn: ''}), `: ${what}`),
         button({class: 'action'}, () => go(effect.view), 'See every topic')),
    shown.length > 0 ? cards(shown.map(findingCard)) :
                       html('p', {}, inStrata ? 'Topics differ clearly only within groups.' : verdictOf(effect)),
    shown.length > 0 ? note(legendOf(effect)) : '');
}

function groupCard(effect, level) {
  const rows = standingOut(effect, level).map(({topic, share, elsewhere}) =>
    html('li', {class: 'row'}, topicLink(topic), html('span', {class: 'unbroken'},
      html('b', {}, percent(share)), html('small', {}, ` vs ${percent(elsewhere)}`))));
  return html('article', {class: 'card'},
    html('div', {class: 'row'}, html('h4', {}, own(effect.levels[level])),
         html('small', {class: 'unbroken'}, counted(effect.documents[level], unit))),
    rows.length > 0 ? html('ol', {}, ...rows) : html('p', {}, 'No topic stands out.'));
}

// Of many groups, the reader picks one.
function groupCards(effect) {
  if (effect.levels.length <= 24) return [cards(indices(effect.levels).map((level) => groupCard(effect, level)))];
  const holder = cards([groupCard(effect, 0)]);
  const picker = html('select', {'aria-label': effect.column},
                      ...effect.levels.map((name) => html('option', {}, name)));
  picker.onchange = () => holder.replaceChildren(groupCard(effect, picker.selectedIndex));
  return [html('p', {}, picker), holder];
}

const part = (...heading) => html('h3', {class: 'part'}, ...heading);

function startEffect(effect) {
  const view = byId(`view-${effect.view}`);
  view.append(html('div', {class: 'row'}, html('h2', {}, ...headingOf(effect)), effectDownload(effect)),
              html('p', {}, legendOf(effect)));
  for (const stratum of effect.within) {
    view.append(part(...stratumName(stratum)), stratum.findings.length > 0 ? cards(stratum.findings.map(findingCard)) :
                                                                             html('p', {}, verdictOf(stratum)));
  }
  const scope = effect.within.length > 0 ? `, over all ${unit}s` : '';
  if (effect.findings.length === 0) {
    view.append(html('p', {}, verdictOf(effect, scope)));
  } else if (!effect.isLine) {
    view.append(part(`What stands out in each group${scope}`),
                html('p', {}, 'A topic\u2019s share in the group, against its share in all the other groups.'),
                ...groupCards(effect));
  }
  for (const [heading, findings] of groupsOf(effect)) view.append(part(heading + scope), cards(findings.map(findingCard)));
  const notes = [
    'A difference is called clear only if it passes a test that allows for every topic and group on this page. If ' +
    'nothing really differed, 19 pages in 20 would have none.', ...effect.notes];
  view.append(part('About these figures'), html('ul', {class: 'notes'}, ...notes.map((text) => html('li', {}, text))));
}

// For the page of a topic. The charts of strata have one scale.
function comparisonCards(effect, topic) {
  const card = (of, heading, end) => {
    const finding = findingOf(of, topic);
    const worded = indices(of.levels).filter((level) => wordsAt(finding, level));
    const step = Math.ceil(worded.length / 12);
    return html('article', {class: 'card'}, html('h3', {}, ...heading), ...statementOf(finding),
                chartOf(finding, 15, end), wordsList(finding, worded.filter((_, i) => i % step === 0)), figuresOf(finding));
  };
  const end = greatest(effect.within.map((stratum) => axisEnd(stratum.shares[topic.number], firmLevels(stratum))));
  return [card(effect, headingOf({...effect, withinColumn: ''})),
          ...effect.within.map((stratum) => card(stratum, stratumName(stratum), end))];
}
