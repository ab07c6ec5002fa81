// Lays a scene out with dagre, draws it, and lets the reader pan and zoom.

const BOX_HEIGHT = 46;
const GLYPHS = { block: '^', variable: 'v', memory: 'm', root: 'R', other: '…' };

const canvas = document.getElementById('canvas');
const drawing = document.getElementById('drawing');
const ruler = document.createElement('canvas').getContext('2d');
const sansFont = getComputedStyle(document.body).fontFamily;
const monoFont = getComputedStyle(document.body).getPropertyValue('--mono');
const camera = { x: 0, y: 0, scale: 1, dragged: 0 };

// Children that are strings become text nodes, never markup.
function fill(made, attributes, children) {
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
  made.append(...children.flat(2).filter(Boolean));
  return made;
}
const element = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const shape = (tag, attributes, ...children) => fill(document.createElementNS(canvas.namespaceURI, tag), attributes, children);

const glyphOf = type => GLYPHS[type.kind] || [...type.name.replace(/^_*(NS)?/, '') || '?'][0].toUpperCase();
const tintOf = type => `${type.kind} ${type.own ? 'own' : ''}`;

function measured(full, font, most) {
  const letters = [...full];
  const text = letters.length > most ? `${letters.slice(0, most - 1).join('')}…` : full;
  ruler.font = font;
  return { text, width: ruler.measureText(text).width };
}

function drawBox(box, { x, y, width, title, subtitle }, actions) {
  const card = offset => shape('rect', { class: 'card', x: offset, y: offset, width, height: BOX_HEIGHT, rx: 8 });
  const transform = `translate(${x - width / 2} ${y - BOX_HEIGHT / 2})`;
  const made = shape('g', { class: `box ${tintOf(box.type)} ${box.style}`, transform, tabindex: 0, role: 'button' },
    shape('title', {}, box.title),
    box.group && box.group.count > 1 && [card(6), card(3)],
    card(0),
    shape('rect', { class: 'tile', x: 10, y: 10, width: 26, height: 26, rx: 6 }),
    shape('text', { class: 'glyph', x: 23, y: 27.5 }, String(box.glyph || glyphOf(box.type))),
    shape('text', { class: 'title', x: 45, y: 20 }, title.text),
    shape('text', { class: 'subtitle', x: 45, y: 35 }, subtitle.text),
    box.node && box.node.fate === 'leaked' && shape('circle', { class: 'alarm', cx: 35, cy: 11, r: 4.5 }, shape('title', {}, 'leaked')));
  const select = event => {
    event.stopPropagation();
    deselect();
    made.classList.add('selected');
    actions.select(box);
  };
  made.addEventListener('click', select);
  made.addEventListener('keydown', event => event.key === 'Enter' && select(event));
  made.addEventListener('dblclick', () => actions.open(box));
  return made;
}

function deselect() {
  drawing.querySelectorAll('.selected').forEach(box => box.classList.remove('selected'));
}

// Rounds each corner of a route, between the middles of its two sides.
function curve(points) {
  const at = point => `${point.x} ${point.y}`;
  const middle = (one, other) => at({ x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 });
  const corners = points.slice(1, -1).map((point, index) => (
    `L${middle(points[index], point)}Q${at(point)} ${middle(point, points[index + 2])}`));
  return `M${at(points[0])}${corners.join('')}L${at(points[points.length - 1])}`;
}

// A reference to itself leaves a box's right side and comes back.
function loop({ x, y, width }) {
  const side = x + width / 2;
  return `M${side} ${y - 13}C${side + 48} ${y - 34} ${side + 48} ${y + 34} ${side} ${y + 13}`;
}

function drawArrow(arrow, route, from) {
  const isLoop = arrow.from === arrow.to;
  const { x, y } = isLoop ? { x: from.x + from.width / 2 + 42 + route.width / 2, y: from.y } : route;
  return shape('g', { class: `edge ${arrow.style}` },
    shape('path', { d: isLoop ? loop(from) : curve(route.points) }),
    arrow.text && [
      shape('rect', { x: x - route.width / 2, y: y - 9, width: route.width, height: 18, rx: 9 }),
      shape('text', { x, y: y + 4 }, route.text, shape('title', {}, arrow.text))]);
}

function draw(scene, actions) {
  const graph = new dagre.graphlib.Graph({ multigraph: true });
  graph.setGraph({ rankdir: 'TB', nodesep: 22, edgesep: 18, ranksep: 44, marginx: 10, marginy: 10 });
  const key = box => `box ${scene.boxes.indexOf(box)}`;
  for (const box of scene.boxes) {
    const title = measured(box.title, `600 13px ${sansFont}`, box.glyph ? 70 : 30);
    const subtitle = measured(box.subtitle, `11px ${sansFont}`, 50);
    graph.setNode(key(box), { title, subtitle, width: Math.max(title.width, subtitle.width) + 58, height: BOX_HEIGHT });
  }
  const routes = scene.arrows.map((arrow, index) => {
    const { text, width } = measured(arrow.text, `600 11px ${monoFont}`, 26);
    const room = arrow.from === arrow.to ? 60 : 0;
    const route = { text, width: width + 14 + room, height: 18, labelpos: 'c', weight: arrow.style.includes('cycle') ? 4 : 1 };
    graph.setEdge(key(arrow.from), key(arrow.to), route, String(index));
    return () => drawArrow(arrow, { ...route, width: width + 14 }, graph.node(key(arrow.from)));
  });
  if (scene.boxes.length > 0) dagre.layout(graph);
  drawing.replaceChildren(...routes.map(make => make()), ...scene.boxes.map(box => drawBox(box, graph.node(key(box)), actions)));
  document.getElementById('empty').hidden = scene.boxes.length > 0;
  fit();
}

function move(x, y, scale) {
  Object.assign(camera, { x, y, scale });
  drawing.setAttribute('transform', `translate(${x} ${y}) scale(${scale})`);
}

function fit() {
  const { x, y, width, height } = drawing.getBBox();
  const [across, down] = [canvas.clientWidth, canvas.clientHeight - 30];
  const scale = Math.max(0.1, Math.min(1.2, (across - 48) / width, (down - 48) / height));
  move(across / 2 - (x + width / 2) * scale, down / 2 - (y + height / 2) * scale, scale);
}

function zoom(factor, x = canvas.clientWidth / 2, y = canvas.clientHeight / 2) {
  const scale = Math.max(0.1, Math.min(4, camera.scale * factor));
  move(x - (x - camera.x) * scale / camera.scale, y - (y - camera.y) * scale / camera.scale, scale);
}

canvas.addEventListener('wheel', event => {
  event.preventDefault();
  const { left, top } = canvas.getBoundingClientRect();
  zoom(Math.exp(-event.deltaY / 500), event.clientX - left, event.clientY - top);
}, { passive: false });
canvas.addEventListener('pointerdown', () => { camera.dragged = 0; });
canvas.addEventListener('pointermove', event => {
  if (event.buttons !== 1) return;
  camera.dragged += Math.hypot(event.movementX, event.movementY);
  move(camera.x + event.movementX, camera.y + event.movementY, camera.scale);
});
document.getElementById('zoom-in').addEventListener('click', () => zoom(1.25));
document.getElementById('zoom-out').addEventListener('click', () => zoom(0.8));
document.getElementById('zoom-fit').addEventListener('click', fit);
window.addEventListener('resize', fit);
