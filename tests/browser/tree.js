// Follows the branches of a hierarchy of one, two and three topics, and those of three categories.

function checkTree() {
  judge(() => {
    expect('themes at the top', texts('#tree h3 .number'), ['0']);
    expect('themes under it', texts('#tree article > ul > li > .row .number').sort(), ['0', '1']);
    expect('topics under those', texts('#tree li li .leaf .number').sort(), ['0', '1', '2']);
    const link = one('#tree .leaf button');
    click(link);
    expect('a click opens the topic', one('#picker').value, link.querySelector('.number').textContent);
  });
}

function checkCategories() {
  judge(() => {
    expect('the list', texts('#glance .number').sort(), ['0', '1', '2', '3']);
    expect('the topics inside', texts('#tree li .number').sort(), ['0', '1', '2', '3', '4', '5']);
    const card = one('#tree article');
    click(card.querySelector('h3 button'));
    expect('a click opens the category', one('#picker').value, card.querySelector('.number').textContent);
    expect('with its topics', one('#inside ul').textContent, card.querySelector('ul').textContent);
  });
}
