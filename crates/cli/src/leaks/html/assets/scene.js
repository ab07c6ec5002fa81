// The report's data, and the choice of boxes and arrows for one view of it.

const MOST_BOXES = 22;
const MOST_BRANCHES = 5;
const MOST_DEPTH = 3;
const MOST_RETAINERS = 6;

const report = JSON.parse(document.getElementById('data').textContent);
const types = report.types.map((type, id) => ({ ...type, id, nodes: [] }));
const nodes = report.nodes.map(([type, address, size, count, fate, made], id) => (
  { id, type: types[type], address, size, count, fate, made, incoming: [], outgoing: [] }));
const MIXED = { name: 'others', kind: 'other' };
const NO_LABEL = { text: '', sure: true };

nodes.forEach(node => {
  node.retainer = nodes[report.nodes[node.id][6]];
  node.type.nodes.push(node);
});
for (const [from, to, label] of report.edges) {
  const link = node => ({ node, type: node.type, label: report.labels[label], count: 1 });
  nodes[from].outgoing.push(link(nodes[to]));
  nodes[to].incoming.push(link(nodes[from]));
}
for (const [node, isIncoming, count, label, type] of report.omitted) {
  const link = { type: types[type] || MIXED, label: report.labels[label] || NO_LABEL, count };
  nodes[node][isIncoming ? 'incoming' : 'outgoing'].push(link);
}

const sum = (items, key) => items.reduce((total, item) => total + item[key], 0);
const number = value => value.toLocaleString('en');
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? '' : 's'}`;
const isObject = type => type.kind === 'object' || type.kind === 'block';

function size(bytes) {
  if (bytes < 1e3) return counted(bytes, 'byte');
  const [unit, name] = bytes < 1e6 ? [1e3, 'KB'] : bytes < 1e9 ? [1e6, 'MB'] : [1e9, 'GB'];
  return `${(bytes / unit).toFixed(1)} ${name}`;
}

// Merges links that have one label and lead to one type. A group's `members` are those that the page has.
function grouped(links) {
  const groups = new Map();
  for (const { node, type, label, count } of links) {
    const key = `${type.id} ${label.text}`;
    if (!groups.has(key)) groups.set(key, { type, label, count: 0, members: [] });
    groups.get(key).count += count;
    if (node) groups.get(key).members.push(node);
  }
  return [...groups.values()].sort((one, other) => other.count - one.count);
}

class Scene {
  constructor() {
    this.boxes = [];
    this.arrows = [];
    this.boxOf = new Map();
  }

  add(box) {
    this.boxes.push(box);
    return box;
  }

  show(node, style = '') {
    if (this.boxOf.has(node)) return;
    const subtitle = node.type.kind === 'root' ? 'root' : node.address;
    this.boxOf.set(node, this.add({ node, type: node.type, title: node.type.name, subtitle, style }));
  }

  // Adds a node's neighbours on one side, and returns those that got a box to themselves.
  branch(node, side, most) {
    const isNew = link => !this.boxOf.has(link.node);
    const groups = grouped(node[side].filter(isNew));
    if (groups.length > most) {
      const rest = groups.splice(most - 1);
      groups.push({ type: MIXED, label: NO_LABEL, count: sum(rest, 'count'), members: rest.flatMap(one => one.members) });
    }
    const singles = [];
    for (const group of groups) {
      if (group.count === 1 && group.members.length === 1) {
        this.show(group.members[0]);
        singles.push(group.members[0]);
        continue;
      }
      const subtitle = group.count === 1 ? 'not in this page' : `× ${number(group.count)}`;
      const ends = [this.boxOf.get(node), this.add({ group, type: group.type, title: group.type.name, subtitle, style: '' })];
      const [from, to] = side === 'outgoing' ? ends : ends.reverse();
      this.arrows.push({ from, to, text: group.label.text, style: group.label.sure ? '' : 'unsure' });
    }
    return singles;
  }

  // Surrounds the seeds with what keeps them alive and what they hold, nearest first.
  surround(seeds) {
    let top = seeds[0];
    for (let step = 0; step < MOST_RETAINERS && top.retainer; step++) {
      top = top.retainer;
      this.show(top);
    }
    const hasRoom = () => this.boxes.length < MOST_BOXES;
    let held = seeds.flatMap(node => (hasRoom() ? this.branch(node, 'outgoing', MOST_BRANCHES) : []));
    for (const node of new Set([...seeds, top])) if (hasRoom()) this.branch(node, 'incoming', 3);
    for (let depth = 1; depth < MOST_DEPTH; depth++) {
      held = held.flatMap(node => (this.boxes.length < MOST_BOXES / 2 ? this.branch(node, 'outgoing', 3) : []));
    }
  }

  // Whether shown nodes lead from one to the other.
  leads(from, to) {
    const reached = new Set([from]);
    for (const node of reached) node.outgoing.forEach(link => this.boxOf.has(link.node) && reached.add(link.node));
    return reached.has(to);
  }

  // Draws one arrow for all the references from one shown node to another.
  connect(styleOf) {
    for (const [node, from] of this.boxOf) {
      for (const [target, to] of this.boxOf) {
        const labels = node.outgoing.filter(link => link.node === target).map(link => link.label);
        if (labels.length === 0) continue;
        const style = `${styleOf(node, target)} ${labels.some(label => label.sure) ? '' : 'unsure'}`;
        this.arrows.push({ from, to, text: labels.map(label => label.text).filter(Boolean).join(', '), style });
      }
    }
    return this;
  }
}

// The scene around `seeds`, with the finding's cycle in red.
function sceneOf(seeds, finding, focus) {
  const scene = new Scene();
  const ring = finding && finding.kind === 'cycle' ? finding.ring.map(id => nodes[id]) : [];
  ring.forEach(node => scene.show(node, node === focus ? 'cycle focus' : 'cycle'));
  seeds.forEach(node => scene.show(node, 'focus'));
  if (ring.length > 0 && finding.skipped > 0) {
    const gap = scene.add({ type: MIXED, title: `${number(finding.skipped)} more`, subtitle: 'in this cycle', style: 'cycle' });
    const [before, after] = ring.slice(ring.length / 2 - 1).map(node => scene.boxOf.get(node));
    scene.arrows.push({ from: before, to: gap, text: '', style: 'cycle' }, { from: gap, to: after, text: '', style: 'cycle' });
    seeds = focus ? seeds : seeds.slice(0, 1);
  }
  scene.surround(seeds);
  return scene.connect((from, to) => {
    // A finding has only its first case, so the others are recognised here.
    if (ring.length === 0) return from.fate === 'leaked' && scene.leads(to, from) ? 'cycle' : '';
    if (!ring.includes(from) || ring[(ring.indexOf(from) + 1) % ring.length] !== to) return '';
    return from.id === finding.closer ? 'cycle closer' : 'cycle';
  });
}

// A dead object is in no graph, so its story is drawn instead.
function storyOf(finding) {
  const scene = new Scene();
  finding.events.forEach(([title, stack], index) => {
    const site = report.frames[report.stacks[stack].site];
    const style = index === finding.events.length - 1 ? 'cycle' : '';
    const box = scene.add({ type: { kind: 'event' }, glyph: index + 1, title, subtitle: site ? site.name : '', style, stack });
    if (index > 0) scene.arrows.push({ from: scene.boxes[index - 1], to: box, text: '', style: '' });
  });
  return scene;
}
