// What all the parts of the report's script use.

'use strict';
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId('data').textContent);
const fold = (text) => text.normalize('NFKC').toLowerCase();
const words = new Map(data.words.ids.map((id, i) => [id, {
  text: data.words.texts[i],
  folded: fold(data.words.texts[i]).replace(/\s+/g, '_'),
  probability: data.words.probabilities[i],
  topics: data.words.topics[i],
  shares: data.words.shares[i],
}]));
const topics = data.topics.map((topic, number) => ({...topic, number}));
const titleOf = (topic) => (topic.name ? `Topic ${topic.number} (${topic.name})` : `Topic ${topic.number}`);

const percent = (x) => (x > 0 && x < 0.0005 ? '<0.1%' : `${(100 * x).toFixed(1)}%`);
const counted = (n, one, many = `${one}s`) => `${n.toLocaleString('en')} ${n === 1 ? one : many}`;
const plain = (id) => words.get(id).text.replace(/(?<=[^_])_(?=[^_])/g, ' ');
const spell = (ids) => ids.map(plain).join(', ');
// At the slider's first place, where they are both common in the topic and particular to it.
const mainWords = (topic) => topic.rankings[6];
const nameOf = (topic) => topic.name || spell(mainWords(topic).slice(0, 3)) || '(no words)';
const byShare = [...topics].sort((a, b) => b.share - a.share);
const unit = data.passages ? 'passage' : 'document';
const greatest = (numbers) => numbers.reduce((a, b) => Math.max(a, b), -Infinity);
const least = (numbers) => numbers.reduce((a, b) => Math.min(a, b), Infinity);

// Strings among the children become text nodes, so nothing in them is ever markup.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS(byId('map').namespaceURI, tag), attributes, children);
const button = (attributes, onclick, ...children) => Object.assign(html('button', attributes, ...children), {onclick});
// Keeps a user's right-to-left text from reordering the sentence around it.
const own = (text) => html('bdi', {}, text);
const note = (...children) => html('p', {class: 'note'}, ...children);
const cards = (nodes) => html('div', {class: 'cards'}, ...nodes);
const doubt = () => html('span', {class: 'doubt', title: 'It does not come back in most other fits'}, '?');
const topicLink = (topic) => button({class: 'link'}, () => go(`topic-${topic.number}`),
                                    html('span', {class: 'number'}, topic.number), topic.fragile ? doubt() : '', ' ',
                                    own(nameOf(topic)));
