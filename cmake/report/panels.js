// The list of topics, their words, and the word search.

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
