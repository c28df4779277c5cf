// The overview, and the page of a topic.

const topicLine = (topic) => html('li', {style: `--width: ${100 * topic.share / (byShare[0].share || 1)}%`},
                                  topicLink(topic), html('b', {class: 'share'}, topic.percent));

const firmnessOf = (topic) =>
  (topic.fragile ? html('p', {class: 'fragile'}, 'This topic does not come back in most other fits.') : '');

function firmnessNote() {
  const firm = topics.filter((topic) => !topic.fragile).length;
  if (data.refits === 0) return 'The topics were not fitted again, so this page cannot say which of them are firm.';
  return `In ${counted(data.refits, 'other fit')} to samples of the text, ${firm} of the ${topics.length} topics ` +
    `came back more often than not.${firm < topics.length ? ' The others are marked with a question mark.' : ''}`;
}

function topicCard(topic) {
  return html('article', {class: 'card'},
    html('div', {class: 'row'}, html('h3', {}, topicLink(topic)), html('b', {class: 'share'}, topic.percent)),
    html('p', {dir: 'auto'}, spell(mainWords(topic).slice(topic.name ? 0 : 3, 12))), firmnessOf(topic),
    ...quotation(topic));
}

function speakOfCategories() {
  byId('list-heading').textContent = 'All categories';
  byId('meaning').textContent = `Each ${unit} is coded into one category. A category's share is how many it has of ` +
    `the ${unit}s that the model learned from.`;
  byId('firmness').hidden = true;
  byId('cards-heading').textContent = 'The categories in their own words';
  byId('highlights').before(byId('tree'));
}

function startOverview() {
  if (data.categories) speakOfCategories();
  byId('glance').append(...byShare.map(topicLine));
  byId('firmness').textContent = firmnessNote();
  byId('tree').append(...treeView());
  byId('highlights').append(...effects.map(highlights));
  byId('all-topics').append(...byShare.map(topicCard));
  byId('downloads').append(downloadButton(['Topics'], 'topics', topicTable),
                           downloadButton(['Quotations'], 'quotations', documentTable), ...effects.map(effectDownload));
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
  const charts = effects.flatMap((effect) => comparisonCards(effect, topic));
  byId('reading').replaceChildren(
    html('h2', {}, html('span', {class: 'number'}, topic.number), ' ', own(nameOf(topic))),
    html('p', {}, html('b', {class: 'share'}, topic.percent),
         ` of the ${data.categories ? `${unit}s` : 'text'}. Its words: `, own(spell(mainWords(topic)))), firmnessOf(topic), topicsInside(topic),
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
