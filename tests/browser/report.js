// Uses the explorer in a report of counts, as a reader would.

function checkReport(name, topicCount) {
  // Three themes of four words, then a word that all share.
  const vocabulary = {
    english: 'anchor hull mast sail bread flour oven yeast comet orbit planet star thing'.split(' '),
    russian: 'якорь корпус мачта парус хлеб мука печь дрожжи комета орбита планета звезда вещь'.split(' '),
    hostile: ['<\/script><script>window.ran=1<\/script>', '<\!--<script>', '<img/src=x/onerror=window.ran=1>', '&amp;',
              '"quoted"', "it's", 'back\\slash', '__proto__', 'bad\\xff', 'line\u2028end', '\\x1b[31m', '.*', ']]>-->'],
  }[name];
  const press = (key) => one('#topics').dispatchEvent(new KeyboardEvent('keydown', {key}));
  const expectTopic = (what, number) => expect(
    what, [texts('#topic'), texts('#topics [aria-selected=true] b'), texts('#map .chosen text')],
    [[`Topic ${number}`], [`${number}`], [`${number}`]]);

  function checkExplorer() {
    expect('topics in the list', texts('#topics b').sort(), [...Array(topicCount).keys()].map(String));
    const circles = all('#map circle').map((circle) => circle.getBoundingClientRect());
    const map = one('#map').getBoundingClientRect();
    const isOnMap = (c) => c.width > 20 && c.left >= map.left && c.right <= map.right && c.top >= map.top &&
                           c.bottom <= map.bottom;
    expect('circles on the map', circles.filter(isOnMap).length, topicCount);
    expect('the summary counts documents', one('#summary').textContent.includes('30 documents'), true);
    enter('#relevance', 1);
    expect('the most frequent word', texts('#words button')[0], vocabulary[12]);
  }

  function checkSelection() {
    all('#map circle').forEach((circle, number) => {
      click(circle);
      expectTopic('a click on the map', number);
    });
    const order = texts('#topics b');
    click(one('#topics li'));
    expectTopic('a click in the list', order[0]);
    for (const [key, place] of [['ArrowUp', 0], ['ArrowDown', 1], ['End', 2], ['ArrowDown', 2], ['Home', 0]]) {
      press(key);
      expectTopic(key, order[place]);
    }
  }

  function checkTheme(theme) {
    const own = vocabulary.slice(4 * theme, 4 * theme + 4);
    for (const word of own) {
      enter('#search', word.toUpperCase());
      expect('the best match', texts('#matches button')[0], word);
      expect(`topics with ${word}`, [all('#topics li').length, all('#map g:not(.faint)').length], [1, 1]);
    }
    enter('#relevance', 0);
    expect('distinctive words', texts('#words button').slice(0, 4).sort(), [...own].sort());
    enter('#relevance', 1);
    expect('the most frequent word', texts('#words button')[0], vocabulary[12]);
    click(one('#example button'));
    const themes = texts('#documents .source').map((title) => (title.replace('Document ', '') - 1) % 3);
    expect('themes of the typical documents, which all have the same words', themes, [theme]);
    openTab('Explore');
  }

  function checkSearch() {
    enter('#search', vocabulary[12].slice(0, 3));
    expect('topics with the shared word', [texts('#matches button'), all('#topics li').length], [[vocabulary[12]], 3]);
    enter('#search', 'absent');
    expect('a failed search', texts('#found'), ['No such word.']);
    click(one('#words button'));
    expect('a click on a word', one('#search').value, vocabulary[12]);
    enter('#search', '');
    expect('a cleared search', [all('#topics li').length, all('#map .faint').length], [3, 0]);
  }

  judge(() => {
    expect('topics in the overview', texts('#all-topics .number').sort(), [...Array(topicCount).keys()].map(String));
    openTab('Training');
    expect('the curve has points', one('#curve polyline').points.length > 0, true);
    openTab('Explore');
    checkExplorer();
    if (topicCount === 3) {
      checkSelection();
      [0, 1, 2].forEach(checkTheme);
      checkSearch();
    }
  });
}
