// The tables to download.

// A spreadsheet would run a text that starts like a formula.
function csvCell(cell) {
  if (typeof cell !== 'string') return cell ?? '';
  return `"${cell.replace(/^[=+\-@\t\r\n]/, "'$&").replaceAll('"', '""')}"`;
}

// The byte-order mark tells Excel that it is UTF-8.
const csvLine = (row) => `${row.map(csvCell).join(',')}\r\n`;
const csvOf = (rows) => `\ufeff${rows.map(csvLine).join('')}`;

const topicTable = () => [
  ['topic', 'name', 'share', 'coherence', 'words'],
  ...topics.map((topic) => [topic.number, nameOf(topic), topic.share, topic.npmi, spell(mainWords(topic))]),
];

const documentTable = () => [
  ['topic', 'topic_name', 'document', 'document_name', 'label', 'share', 'quotation', 'text', 'text_is_cut',
   ...data.columns],
  ...topics.flatMap((topic) => topic.documents.map((doc) => [
    topic.number, nameOf(topic), doc.number, doc.name, doc.label, doc.share,
    doc.text.slice(...reading(topic, doc).passage).trimEnd(), doc.text, doc.before + doc.after > 0, ...doc.cells])),
];

const effectRows = (effect, topic) => effect.levels.map((_, i) => {
  const level = (at) => {
    const name = effect.levels[at] ?? 'all others';
    return effect.kind === 'number' && Number.isFinite(Number(name)) ? Number(name) : name;
  };
  const interval = (all) => ['value', 'low', 'high'].map((bound) => all[topic.number][bound][i]);
  return [topic.number, nameOf(topic), level(i), effect.documents[i], ...interval(effect.shares), level(effect.versus),
          ...interval(effect.differences), effect.mains[topic.number][i], wordsAt({effect, topic}, i),
          ...(effect.whole ? [effect.withinLevel] : [])];
});

const effectTable = (effect) => [
  ['topic', 'name', effect.column, 'documents', 'share', 'low', 'high', 'versus', 'difference', 'difference_low',
   'difference_high', 'main_documents', 'level_words', ...(effect.within.length > 0 ? [effect.withinColumn] : [])],
  ...topics.flatMap((topic) => (effect.within.length > 0 ? effect.within : [effect])
    .flatMap((each) => effectRows(each, topic))),
];

function downloadButton(label, name, table) {
  return button({class: 'action download'}, () => {
    const href = URL.createObjectURL(new Blob([csvOf(table())], {type: 'text/csv'}));
    html('a', {href, download: `${name.replace(/[^\p{L}\p{N}]+/gu, '-')}.csv`}).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }, ...label, ' (CSV)');
}

const effectDownload = (effect) =>
  downloadButton(headingOf(effect), `${effect.trend ? 'trend' : 'by'}-${effect.column}`, () => effectTable(effect));
