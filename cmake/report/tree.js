// The levels of a hierarchy.

const childrenOf = (level, parent) => data.tree[level].map((node, number) => ({...node, number}))
  .filter((node) => node.parent === parent).sort((a, b) => b.share - a.share);

function branchOf(level, node) {
  if (data.categories && level === 0) {
    return [html('div', {class: 'row'}, html('h3', {}, topicLink(topics[node.number])),
                 html('b', {class: 'share'}, node.percent)), branchList(1, node.number)];
  }
  if (!data.categories && level === data.tree.length - 1) {
    const topic = topics[node.number];
    return [html('div', {class: 'row leaf'}, topicLink(topic), html('span', {class: 'share'}, topic.percent))];
  }
  const isLeaf = level === data.tree.length - 1;
  const tag = isLeaf ? 'span' : 'b';
  const wordList = node.words.map((word) => word.replace(/(?<=[^_])_(?=[^_])/g, ' ')).join(', ');
  return [html('div', {class: 'row'},
               html(level === 0 ? 'h3' : tag, {}, html('span', {class: 'number'}, node.number), ' ',
                    own(node.name ? `${node.name}: ${wordList}` : wordList)),
               html(tag, {class: 'share'}, node.percent)),
          ...(isLeaf ? [] : [branchList(level + 1, node.number)])];
}

const branchList = (level, parent) =>
  html('ul', {}, ...childrenOf(level, parent).map((node) => html('li', {}, ...branchOf(level, node))));

function topicsInside(category) {
  if (!data.categories || data.tree.length === 0 || childrenOf(1, category.number).length === 0) return '';
  return html('section', {id: 'inside', class: 'card'}, html('h3', {}, 'The topics inside'),
              branchList(1, category.number));
}

const treeHeading = () => (data.categories
  ? [html('h2', {}, 'The topics inside each category'),
     html('p', {}, 'Each topic is shown with its part of the category. A topic under \u201cother\u201d, or one that ' +
                   'is out of place, may be a category that the list lacks.')]
  : [html('h2', {}, 'From broad themes to topics'),
     html('p', {}, 'Each topic stands under the theme that has most of it. A topic can serve several themes, so ' +
                   'the shares under a theme need not add up to its own.')]);

function treeView() {
  if (data.tree.length === 0) return [];
  const strays = data.tree.map((_, level) => level).filter((level) => level > 0 && childrenOf(level, -1).length > 0);
  return [...treeHeading(),
          cards([...childrenOf(0, -1).map((node) => html('article', {class: 'card'}, ...branchOf(0, node))),
                 ...strays.map((level) => html('article', {class: 'card'}, html('h3', {}, 'Under no theme'),
                                               branchList(level, -1)))])];
}
