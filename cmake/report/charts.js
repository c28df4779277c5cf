// The map and the training curve.

const mapSize = 520;

function placeCircles() {
  const xs = topics.map((topic) => topic.place[0]);
  const ys = topics.map((topic) => topic.place[1]);
  const [left, right, low, high] = [least(xs), greatest(xs), least(ys), greatest(ys)];
  const scale = 0.8 * mapSize / Math.max(right - left, high - low, 0.01);
  const radius = Math.min(0.3 * mapSize, 0.16 * mapSize / Math.sqrt(greatest(topics.map((topic) => topic.share))));
  // A small offset in a different direction for each lets coinciding circles part.
  return topics.map(({share}, t) => ({
    x: mapSize / 2 + scale * (xs[t] - (left + right) / 2) + Math.cos(t),
    y: mapSize / 2 - scale * (ys[t] - (low + high) / 2) + Math.sin(t),
    r: Math.max(3, radius * Math.sqrt(share)),
  }));
}

// Pushes overlapping circles apart. Sorting by left edge spares most of the pairs.
function separate(circles) {
  const gap = 1.5;
  const sorted = [...circles];
  for (let round = 0, moved = true; moved && round < Math.min(300, 1e5 / circles.length); ++round) {
    moved = false;
    sorted.sort((a, b) => a.x - a.r - (b.x - b.r));
    for (let i = 0; i < sorted.length; ++i) {
      const a = sorted[i];
      for (let j = i + 1; j < sorted.length && sorted[j].x - sorted[j].r < a.x + a.r + gap; ++j) {
        const b = sorted[j];
        const dx = b.x - a.x, dy = b.y - a.y;
        const distance = Math.sqrt(dx * dx + dy * dy) || 1;
        const push = (a.r + b.r + gap - distance) / distance / 2;
        if (push > 0.002) {
          a.x -= push * dx; a.y -= push * dy;
          b.x += push * dx; b.y += push * dy;
          moved = true;
        }
      }
    }
  }
}

function drawMap(onPick) {
  const circles = placeCircles();
  separate(circles);
  const extent = (axis) => {
    const from = least(circles.map((c) => c[axis] - c.r)), to = greatest(circles.map((c) => c[axis] + c.r));
    const size = Math.max(mapSize, to - from + 10);
    return [(from + to - size) / 2, size];
  };
  const [[left, width], [top, height]] = [extent('x'), extent('y')];
  byId('map').setAttribute('viewBox', `${left} ${top} ${width} ${height}`);
  for (const topic of topics) {
    const {x, y, r} = circles[topic.number];
    const hint = `${titleOf(topic)}: ${spell(topic.rankings.at(-1).slice(0, 5))}`;
    topic.mark = svg('g', {}, svg('circle', {cx: x, cy: y, r}, svg('title', {}, hint)));
    if (r >= 7) topic.mark.append(svg('text', {x, y, 'font-size': Math.min(15, 0.95 * r)}, topic.number));
    topic.mark.onclick = () => onPick(topic);
    byId('map').append(topic.mark);
  }
}

function drawCurve() {
  const known = data.passes.filter((pass) => pass.perplexity !== null);
  const passes = `${counted(data.passes.length, 'pass', 'passes')}, ${data.stop}.`;
  if (known.length === 0) {
    byId('training').textContent =
      data.passes.length ? `${passes} None measured perplexity.` : 'The model records no passes.';
    byId('curve').remove();
    return;
  }
  const values = known.map((pass) => pass.perplexity);
  const figure = (value) => value.toLocaleString('en', {maximumSignificantDigits: 4});
  byId('training').textContent = `${passes} Perplexity on the training documents: ${figure(values.at(-1))}.`;
  const [first, last, low, high] = [data.passes[0].pass, data.passes.at(-1).pass, least(values), greatest(values)];
  const x = (pass) => 60 + 430 * (last > first ? (pass - first) / (last - first) : 0.5);
  const y = (value) => 130 - 118 * (high > low ? (value - low) / (high - low) : 0.5);
  const curve = fill(byId('curve'), {viewBox: '0 0 520 160'}, []);
  for (const value of new Set([low, (low + high) / 2, high])) {
    curve.append(svg('line', {x1: 56, x2: 494, y1: y(value), y2: y(value)}),
                 svg('text', {x: 26, y: y(value)}, figure(value)));
  }
  for (const pass of new Set([first, last])) curve.append(svg('text', {x: x(pass), y: 150}, `pass ${pass}`));
  curve.append(svg('polyline', {points: known.map((p) => `${x(p.pass)},${y(p.perplexity)}`).join(' ')}));
  for (const p of known.slice(known.length > 60 ? -1 : 0)) {
    const hint = svg('title', {}, `Pass ${p.pass}: ${figure(p.perplexity)}`);
    curve.append(svg('circle', {cx: x(p.pass), cy: y(p.perplexity), r: 3}, hint));
  }
}
