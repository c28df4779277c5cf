// Follows the branches of a hierarchy of one, two and three topics.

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
