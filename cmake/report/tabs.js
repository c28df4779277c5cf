// The tabs between the views, and the start of the script.

// A view is built when it is first shown.
const views = [
  {name: 'overview', label: ['Overview'], start: startOverview, prints: true},
  ...effects.map((effect) =>
    ({name: effect.view, label: headingOf(effect), start: () => startEffect(effect), prints: true})),
  {name: 'topic', label: ['Read'], start: startReader},
  {name: 'explore', label: ['Explore'], start: startExplorer},
  {name: 'training', label: ['Training'], start: startTraining},
];
let current = null;  // the place on show: a view's name, or "topic-" and a number

function build(view) {
  view.start?.();
  view.start = null;
}

function show(place, movesFocus) {
  const topic = topics[/^topic-(\d+)$/.exec(place)?.[1]];
  const shown = views.find((view) => view.name === (topic ? 'topic' : place)) ?? views[0];
  const left = views.find((view) => !view.panel.hidden);
  if (left) left.scroll = scrollY;
  current = place;
  for (const view of views) {
    view.panel.hidden = view !== shown;
    fill(view.tab, {'aria-selected': view === shown, tabindex: view === shown ? 0 : -1}, []);
  }
  build(shown);
  if (shown.name === 'topic') showTopic(topic ?? shownTopic);
  if (movesFocus) shown.panel.focus({preventScroll: true});
  scrollTo(0, topic ? 0 : shown.scroll ?? 0);
}

// The place goes into the address, so that Back works and a topic can be linked to. The slash keeps it from
// naming an element, which would take the focus.
function go(place, movesFocus = true) {
  show(place, movesFocus);
  location.hash = `/${place}`;
}

function moveInTabs(event) {
  const from = views.findIndex((view) => view.tab === event.target);
  const to = {ArrowRight: (from + 1) % views.length, ArrowLeft: from - 1, Home: 0, End: -1}[event.key];
  if (to !== undefined && !event.altKey) {
    event.preventDefault();
    views.at(to).tab.focus();
    go(views.at(to).name, false);
  }
}

document.title = byId('title').textContent = data.title;
const subjects = data.categories ? `${topics.length} categories` : counted(topics.length, 'topic');
byId('summary').append(`${subjects} in ${counted(data.documents, unit)}`,
                       ...data.selection.flatMap((condition, i) => [i === 0 ? ', where ' : ' and ', own(condition)]));
for (const view of views) {
  const [id, tab] = [`view-${view.name}`, `tab-${view.name}`];
  view.tab = button({id: tab, role: 'tab', 'aria-controls': id}, () => go(view.name, false), ...view.label);
  view.panel = fill(byId(id) ?? html('div', {id}),
                    {role: 'tabpanel', tabindex: -1, 'aria-labelledby': tab, hidden: ''}, []);
  view.panel.classList.toggle('prints', view.prints === true);
  byId('tabs').append(view.tab);
  document.querySelector('main').append(view.panel);
}
byId('tabs').onkeydown = moveInTabs;
byId('print').onclick = () => print();
history.scrollRestoration = 'manual';
addEventListener('beforeprint', () => views.filter((view) => view.prints).forEach(build));
addEventListener('hashchange', () => location.hash.slice(2) === current || show(location.hash.slice(2), true));
show(location.hash.slice(2), false);
