// Marks a topic's words in a text, and quotes its best passage.

// In a script without blanks each character is a token, so that a word there is matched as a phrase is.
const unspaced = ['Han', 'Hiragana', 'Katakana', 'Thai', 'Lao', 'Khmer', 'Myanmar'].map((s) => `\\p{sc=${s}}`).join('');
const tokenPattern = new RegExp(`[${unspaced}]|(?:(?![${unspaced}])[\\p{L}\\p{N}\\p{M}])+`, 'gu');

function remembering(compute) {
  const known = new Map();
  return (key) => known.get(key) ?? known.set(key, compute(key)).get(key);
}

// Without what the spellings of one word differ in: Hebrew and Arabic vowel signs, Turkish dots, final forms.
const keyOf = remembering((token) => fold(token).replace(/[\u0307\u0591-\u05c7\u0640\u064b-\u0652]/g, '')
  .replaceAll('\u0131', 'i').replaceAll('\u00df', 'ss').replaceAll('\u03c2', '\u03c3').replaceAll('\u0451', '\u0435'));
const tokensOf = (text) =>
  [...text.matchAll(tokenPattern)].map((m) => ({key: keyOf(m[0]), start: m.index, end: m.index + m[0].length}));

// Of a stem only the commonest form is known, so others are told by a long common start.
function isForm(a, b) {
  if (a === b || !data.stemmed) return a === b;
  let common = 0;
  while (common < a.length && a[common] === b[common]) ++common;
  const shorter = Math.min(a.length, b.length), longer = Math.max(a.length, b.length);
  return common >= Math.max(4, shorter - 2, longer - 4) || (common === 3 && shorter === 3 && longer === 4);
}

// Where the topic's words are in the document's text. The longest phrase wins.
function marksIn(topic, doc) {
  const ids = new Set([...mainWords(topic), ...topic.rankings.at(-1),
                       ...doc.words.filter((id) => words.get(id).topics.includes(topic.number))]);
  const phrases = [...ids]
    .map((id, rank) => ({id, weight: 1 / (8 + rank), keys: tokensOf(words.get(id).text).map((token) => token.key)}))
    .filter(({keys}) => keys.length > 0)
    .sort((a, b) => b.keys.length - a.keys.length);
  const startingWith = remembering((key) => phrases.filter(({keys}) => isForm(keys[0], key)));
  const tokens = tokensOf(doc.text);
  const marks = [];
  for (let i = 0; i < tokens.length; ++i) {
    const found = startingWith(tokens[i].key)
      .find(({keys}) => keys.every((key, k) => tokens[i + k] && isForm(key, tokens[i + k].key)));
    if (found) {
      marks.push({...found, start: tokens[i].start, end: tokens[i + found.keys.length - 1].end});
      i += found.keys.length - 1;
    }
  }
  return marks;
}

// The stretch with most of the topic's different words, widened to whole sentences if they are not too long.
function bestPassage(text, marks) {
  const core = 130, reach = 150;
  if (text.length <= core + reach) return [0, text.length];
  let [from, to, best] = [0, core, 0];
  marks.forEach((first, i) => {
    const weights = new Map();
    let end = first.end;
    for (let j = i; j < marks.length && marks[j].end - first.start <= core; ++j) {
      weights.set(marks[j].id, marks[j].weight);
      end = marks[j].end;
    }
    const score = [...weights.values()].reduce((a, b) => a + b, 0);
    if (score > best) [from, to, best] = [first.start, end, score];
  });
  const [left, right] = [Math.max(0, from - reach), Math.min(text.length, to + reach)];
  const endsOf = (pattern, start, end) =>
    [...text.slice(start, end).matchAll(pattern)].map((m) => start + m.index + m[0].length);
  const stop = /(?<!\b(?:\p{Lu}\p{Ll}?|\d+))[.!?\u061f\u0964]["'\u201c\u201d\u2019]?\s+|[\u3002\uff01\uff1f\n]/gu;
  const character = (place) => (/[\udc00-\udfff]/.test(text[place]) ? place - 1 : place);
  return [endsOf(stop, left, from).at(-1) ?? (left === 0 ? 0 : endsOf(/\s/g, left, from)[0] ?? character(left)),
          endsOf(stop, to, right)[0] ??
            (right === text.length ? right : endsOf(/\s/g, to, right).at(-1) ?? character(right))];
}

function reading(topic, doc) {
  doc.marks ??= marksIn(topic, doc);
  doc.passage ??= bestPassage(doc.text, doc.marks);
  return doc;
}

function marked({text, marks, before, after}, [from, to]) {
  const nodes = [from > 0 || before > 0 ? '\u2026 ' : ''];
  for (const {start, end} of marks) {
    if (start >= from && end <= to) {
      nodes.push(text.slice(from, start), html('mark', {}, text.slice(start, end)));
      from = end;
    }
  }
  nodes.push(text.slice(from, to).trimEnd(), to < text.length || after > 0 ? '\u00a0\u2026' : '');
  const holder = document.createDocumentFragment();
  for (const node of nodes) holder.append(node);
  return holder;
}

function sourceOf(doc, most = Infinity) {
  const name = /^\d+#\d+$/.test(doc.name) ? `Text ${doc.name.replace('#', ', passage ')}` : doc.name;
  const cells = doc.cells.map((cell, i) => [data.columns[i], cell]).filter(([, cell]) => cell.trim()).slice(0, most);
  return [own(name || `Document ${doc.number}`),
          ...(doc.label && !doc.cells.includes(doc.label) ? [' \u00b7 ', own(doc.label)] : []),
          ...cells.flatMap(([column, cell]) =>
            ['  \u00b7 ', ...(most < Infinity ? [] : [own(column), ': ']), own(cell)])];
}

// No nodes if there is no text to quote.
function quotation(topic, doc = topic.documents[0]) {
  if (!doc?.text) return [];
  return [html('figure', {}, html('blockquote', {dir: 'auto'}, marked(reading(topic, doc), doc.passage)),
               html('figcaption', {}, ...sourceOf(doc, 2)))];
}

function documentView(topic, doc) {
  const view = html('li', {class: 'card'}, html('p', {class: 'source'}, ...sourceOf(doc)));
  const [from, to] = reading(topic, doc).passage;
  const isCut = doc.before + doc.after > 0;
  view.append(doc.text ? html('blockquote', {dir: 'auto'}, marked(doc, doc.passage)) :
                         html('p', {dir: 'auto'}, spell(doc.words)));
  if (to - from < doc.text.length) {
    view.append(html('details', {}, html('summary', {}, isCut ? 'Read more' : `Read the whole ${unit}`),
                     html('div', {class: 'whole', dir: 'auto'}, marked(doc, [0, doc.text.length]))));
  }
  view.append(note(`${percent(doc.share)} of it is this topic.`,
                   isCut ? ' It is cut to its best part here, to keep this file small.' : ''));
  return view;
}
