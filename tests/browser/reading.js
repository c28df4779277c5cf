// Reads a report of texts with a group and a trend, as a reader would.

function checkReading(name, printedShares) {
  // The first theme's words, and the group that has most of it.
  const {theme, group, direction} = {
    english: {theme: ['Anchor', 'HULL', 'mast', 'sail'], group: '=1+1<img src=x onerror=window.ran=1>',
              direction: 'ltr'},
    hebrew: {theme: ['עוגן', 'ספינה', 'תורן', 'מפרש'], group: 'צפון', direction: 'rtl'},
    chinese: {theme: ['港口', '海洋', '水手', '码头'], group: '北方', direction: 'ltr'},
  }[name];
  const hasTheme = (node) => theme.some((word) => node.textContent.includes(word.toLowerCase()));
  const cardIn = (view) => all(`${view} article`).find((card) => hasTheme(card.querySelector('.link') ?? card));
  const shownTab = () => texts('[role=tab][aria-selected=true]');

  function checkOverview() {
    expect('the first tab', shownTab(), ['Overview']);
    const shares = all('#glance li').map((row) => [row.querySelector('.number'), row.querySelector('.share')])
      .sort(([a], [b]) => a.textContent - b.textContent).map(([, share]) => share.textContent);
    expect('the shares that the terminal printed', shares.join(' '), printedShares);
    expect('highlights', texts('#highlights h2'),
           ['By group: what differs most', 'Trend over year: what changed most']);
  }

  function checkKeyboard() {
    one('[role=tab]').focus();
    for (const [key, label] of [['ArrowRight', 'By group'], ['End', 'Training'], ['ArrowRight', 'Overview']]) {
      document.activeElement.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}));
      expect(key, [shownTab(), document.activeElement.textContent], [[label], label]);
    }
  }

  // Printing must build the sections that nobody has opened.
  function checkEffects() {
    dispatchEvent(new Event('beforeprint'));
    expect('printed charts', [all('#view-by-0.prints .dots').length, all('#view-by-1.prints polygon').length], [2, 2]);
    const top = all('#view-by-0 .top').find((row) => hasTheme(row.closest('article').querySelector('h4')));
    expect('the highest group', top.firstChild.textContent, group);
    expect('the group quoted', top.closest('article').querySelector('figcaption').textContent.includes(group), true);
    expect('the trend', cardIn('#view-by-1').querySelector('.finding').textContent.replace(/[\d.]+%/g, 'x'),
           'Rose from x in 2020 to x in 2022.');
    expect('the notes', one('#view-by-1 .notes').textContent.includes('take the topics as given'), true);
  }

  function checkDocuments() {
    click(cardIn('#all-topics').querySelector('.link'));
    expect('the topic is opened', [shownTab(), document.activeElement.id], [['Read'], 'view-topic']);
    const [quotation, whole] = [one('#documents blockquote'), one('#documents .whole')];
    const marks = [...quotation.querySelectorAll('mark')].map((mark) => mark.textContent);
    expect('marked words', [marks.length, marks.filter((word) => !theme.includes(word))], [9, []]);
    expect('the quotation skips the opening', quotation.textContent[0], '\u2026');
    expect('the text is whole', [whole.textContent.length > 240, whole.textContent.includes('\u2026')], [true, false]);
    expect('direction', getComputedStyle(quotation).direction, direction);
    expect('columns', texts('#documents li:first-child .source bdi').filter((_, i) => i % 2 === 1), ['group', 'year']);
  }

  function checkTables() {
    const tables = [];
    window.Blob = class extends Blob {
      constructor(parts, options) {
        super(parts, options);
        tables.push(parts.join(''));
      }
    };
    HTMLAnchorElement.prototype.click = () => {};
    all('#downloads button').forEach(click);
    const [topicRows, , groupRows, yearRows] = tables.map((table) => table.trim().split('\r\n').length - 1);
    expect('rows', [topicRows, groupRows, yearRows], [2, 4, 6]);
    expect('formulas', tables.filter((table) => /(^|,)"[=+\-@\t\r]/m.test(table)), []);
    expect('the group as text', tables[2].includes(`"${name === 'english' ? "'" : ''}${group}"`), true);
    expect('a negative difference as a number', /,-0\.\d+,/.test(tables[3]), true);
  }

  judge(() => [checkOverview, checkKeyboard, checkEffects, checkDocuments, checkTables].forEach((check) => check()));
}
