// The overview, the sections, and the page of a topic.

const cards = (nodes) => html('div', {class: 'cards'}, ...nodes);

function legendOf({kind, isThin, levels}) {
  const [mark, range] = kind === 'category' ? ['A dot', 'bar'] : ['The line', 'band'];
  const thin = kind === 'category' ? [] : levels.filter((_, i) => isThin[i]);
  return `${mark} is the topic\u2019s share of the text, and the ${range} around it is its 95% range. ` +
    'Each chart has its own scale.' + (thin.length ? ` The line skips ${thin.join(', ')}, with too little data.` : '');
}

function findingCard(finding) {
  return html('article', {class: 'card'}, html('h4', {}, topicLink(finding.topic)),
              html('p', {class: 'finding'}, ...sentenceOf(finding)), chartOf(finding),
              ...(isClear(finding) ? quotation(finding.topic, documentFor(finding)) : []));
}

function highlights(effect) {
  const clear = effect.ranked.filter(isClear);
  // The largest rise and the largest fall come first, so that large falls do not hide every rise.
  const leads = [['rose', 'peaked'], ['fell']].map((kinds) => clear.find((finding) => kinds.includes(finding.kind)));
  const shown = [...new Set([...leads, ...clear])].filter(Boolean).slice(0, 3).sort((a, b) => b.size - a.size);
  const what = effect.kind === 'category' ? 'what differs most' : 'what changed most';
  return html('section', {class: 'highlights'},
    html('div', {class: 'row'}, html('h2', {}, ...headingOf(effect), `: ${what}`),
         button({class: 'action'}, () => go(effect.view), 'See every topic')),
    shown.length > 0 ? cards(shown.map(findingCard)) : html('p', {}, 'No topic differs clearly.'),
    shown.length > 0 ? note(legendOf(effect)) : '');
}

const topicLine = (topic) => html('li', {style: `--width: ${100 * topic.share / (byShare[0].share || 1)}%`},
                                  topicLink(topic), html('b', {class: 'share'}, topic.percent));

function topicCard(topic) {
  return html('article', {class: 'card'},
    html('div', {class: 'row'}, html('h3', {}, topicLink(topic)), html('b', {class: 'share'}, topic.percent)),
    html('p', {dir: 'auto'}, spell(mainWords(topic).slice(topic.name ? 0 : 3, 12))), ...quotation(topic));
}

function startOverview() {
  byId('glance').append(...byShare.map(topicLine));
  byId('tree').append(...treeView());
  byId('highlights').append(...effects.map(highlights));
  byId('all-topics').append(...byShare.map(topicCard));
  byId('downloads').append(downloadButton(['Topics'], 'topics', topicTable),
                           downloadButton(['Quotations'], 'quotations', documentTable), ...effects.map(effectDownload));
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

function startEffect(effect) {
  const view = byId(`view-${effect.view}`);
  view.append(html('div', {class: 'row'}, html('h2', {}, ...headingOf(effect)), effectDownload(effect)),
              html('p', {}, legendOf(effect)));
  if (effect.kind === 'category') {
    view.append(html('h3', {class: 'part'}, 'What stands out in each group'),
                html('p', {}, 'A topic\u2019s share in the group, against its average in all the other groups.'),
                ...groupCards(effect));
  }
  for (const [heading, findings] of groupsOf(effect)) {
    view.append(html('h3', {class: 'part'}, heading), cards(findings.map(findingCard)));
  }
  const notes = [
    'A difference is called clear if the ranges leave no room for its being zero. Among many comparisons, a few will ' +
    'look clear by chance.',
    'These shares are estimated so that short texts do not blur the differences. They need not average to the ' +
    'topic\u2019s overall share.', ...effect.notes];
  view.append(html('h3', {class: 'part'}, 'About these figures'),
              html('ul', {class: 'notes'}, ...notes.map((text) => html('li', {}, text))));
}

function documentList(topic) {
  if (topic.documents.length === 0) return html('p', {}, 'No document has this topic.');
  const lacksText = topic.documents.some((doc) => !doc.text);
  return html('section', {}, html('h3', {}, `Typical ${unit}s`),
    lacksText ? html('p', {}, 'Where there is no text, the words that tie it to the topic are shown.') : '',
    html('ol', {id: 'documents'}, ...topic.documents.map((doc) => documentView(topic, doc))));
}

let shownTopic = byShare[0];

function showTopic(topic) {
  shownTopic = topic;
  byId('picker').value = topic.number;
  const findings = effects.map((effect) => effect.findings[topic.number]);
  const charts = findings.map((finding) => html('article', {class: 'card'},
    html('h3', {}, ...headingOf(finding.effect)), html('p', {class: 'finding'}, ...sentenceOf(finding)),
    chartOf(finding, 15), figuresOf(finding)));
  byId('reading').replaceChildren(
    html('h2', {}, html('span', {class: 'number'}, topic.number), ' ', own(nameOf(topic))),
    html('p', {}, html('b', {class: 'share'}, topic.percent), ' of the text. Its words: ',
         own(spell(mainWords(topic)))),
    html('div', {class: 'sides'}, ...(charts.length > 0 ? [cards(charts)] : []), documentList(topic)));
}

function startReader() {
  const turnTo = (topic) => go(`topic-${topic.number}`, false);
  const step = (by) => turnTo(byShare.at((byShare.indexOf(shownTopic) + by) % byShare.length));
  byId('picker').append(...byShare.map(
    (topic) => html('option', {value: topic.number}, `${topic.number} \u00b7 ${nameOf(topic)}`)));
  byId('picker').onchange = () => turnTo(topics[byId('picker').value]);
  byId('previous').onclick = () => step(-1);
  byId('next').onclick = () => step(1);
}
