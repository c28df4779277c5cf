// The levels of a hierarchy.

const childrenOf = (level, parent) => data.tree[level].map((node, number) => ({...node, number}))
  .filter((node) => node.parent === parent).sort((a, b) => b.share - a.share);

function branchOf(level, node) {
  if (level === data.tree.length - 1) {
    const topic = topics[node.number];
    return [html('div', {class: 'row leaf'}, topicLink(topic), html('span', {class: 'share'}, topic.percent))];
  }
  const wordList = node.words.map((word) => word.replace(/(?<=[^_])_(?=[^_])/g, ' ')).join(', ');
  return [html('div', {class: 'row'},
               html(level === 0 ? 'h3' : 'b', {}, html('span', {class: 'number'}, node.number), ' ',
                    own(node.name ? `${node.name}: ${wordList}` : wordList)),
               html('b', {class: 'share'}, node.percent)),
          branchList(level + 1, node.number)];
}

const branchList = (level, parent) =>
  html('ul', {}, ...childrenOf(level, parent).map((node) => html('li', {}, ...branchOf(level, node))));

function treeView() {
  if (data.tree.length === 0) return [];
  const strays = data.tree.map((_, level) => level).filter((level) => level > 0 && childrenOf(level, -1).length > 0);
  return [html('h2', {}, 'From broad themes to topics'),
          html('p', {}, 'Each topic stands under the theme that has most of it. A topic can serve several themes, so ' +
                        'the shares under a theme need not add up to its own.'),
          cards([...childrenOf(0, -1).map((node) => html('article', {class: 'card'}, ...branchOf(0, node))),
                 ...strays.map((level) => html('article', {class: 'card'}, html('h3', {}, 'Under no theme'),
                                               branchList(level, -1)))])];
}
