// Appended to a report by ./check, in one block with a test script, so that its names do not meet the page's.

const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const texts = (selector) => all(selector).map((node) => node.textContent);
const expect = (what, actual, expected) => {
  const [got, wanted] = [actual, expected].map((value) => JSON.stringify(value));
  if (got !== wanted) throw new Error(`${what}: expected ${wanted}, got ${got}`);
};
const enter = (selector, value) => {
  one(selector).value = value;
  one(selector).dispatchEvent(new Event('input'));
};
const click = (node) => node.dispatchEvent(new MouseEvent('click', {bubbles: true}));
const openTab = (label) => click(all('[role=tab]').find((tab) => tab.textContent === label));

// Leaves the verdict on the root element.
function judge(checks) {
  let verdict = 'passed';
  try {
    checks();
    for (const label of texts('[role=tab]')) {
      openTab(label);
      const {scrollWidth, clientWidth} = document.documentElement;
      expect(`${label} fits the window`, scrollWidth <= clientWidth, true);
      expect(`${label} lacks a value`, /NaN|undefined/.test(one('main').innerHTML), false);
    }
    expect('words that became markup', [window.ran ?? 0, all('img').length, document.scripts.length], [0, 0, 3]);
    expect('links to other files', all('[src], [href]').length, 0);
  } catch (error) {
    verdict = error.message.replaceAll('"', "'");
  }
  document.documentElement.dataset.verdict = verdict;
}
