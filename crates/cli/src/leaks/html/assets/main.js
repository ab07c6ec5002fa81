// Fills in the page, and shows whatever the address's fragment names, so that Back and Forward work.

const byId = id => document.getElementById(id);
const put = (id, children) => {
  byId(id).replaceChildren();
  fill(byId(id), {}, children);
};

function showSummary() {
  document.title = `${report.program}: objarc leaks`;
  put('program', [report.program]);
  const accepted = report.accepted > 0 ? `, apart from ${number(report.accepted)} accepted` : '';
  put('verdict', [
    report.findingCount > 0 ? badge('', counted(report.findingCount, 'finding') + accepted)
      : report.gaps.length > 0 ? badge('incomplete', 'The check is incomplete') : badge('clean', `Clean${accepted}`)]);
  const objects = types.filter(isObject);
  const [total, shown] = [sum(objects, 'count'), nodes.filter(node => isObject(node.type)).length];
  put('totals', [`${counted(total, 'object')} alive · ${size(sum(objects, 'bytes'))} · ${number(sum(objects, 'leaked'))} leaked`]);
  const limits = [
    shown < total && `This page has ${number(shown)} of the ${number(total)} objects: the findings and examples of each class, with their retainers. Its counts cover them all. `,
    report.findings.length < report.findingCount && `It has the first ${report.findings.length} findings; --json lists them all.`,
  ];
  put('limits', limits);
  byId('limits').hidden = !limits.some(Boolean);
}

function showLists() {
  const gaps = report.gaps.map(gap => element('p', { class: 'callout warning' }, prose(gap)));
  const notes = section('Notes', report.notes.map(note => remark(prose(note))));
  put('lists', [gaps, ...lists(byId('search').value.trim().toLowerCase()), notes]);
  markCurrent();
}

function currentFragment() {
  if (location.hash) return location.hash;
  const first = document.querySelector('#lists a');
  return first ? first.hash : '';
}

function markCurrent() {
  document.querySelectorAll('#lists a').forEach(link => {
    if (link.hash === currentFragment()) link.setAttribute('aria-current', 'true');
    else link.removeAttribute('aria-current');
  });
}

function showDetails(children) {
  put('details', children);
  byId('details').scrollTop = 0;
}

function sceneAround(node) {
  return node ? sceneOf([node], report.findings.find(finding => finding.ring.includes(node.id)), node) : new Scene();
}

function view() {
  const [, name, id] = /^#(\w+)=(\d+)$/.exec(currentFragment()) || [];
  const finding = name === 'finding' && report.findings[id];
  if (finding) {
    const seeds = finding.ring.map(node => nodes[node]);
    return [seeds.length > 0 ? sceneOf(seeds, finding) : storyOf(finding), findingDetails(finding)];
  }
  if (name === 'object' && nodes[id]) return [sceneAround(nodes[id]), nodeDetails(nodes[id])];
  if (name === 'class' && types[id]) return [sceneAround(types[id].nodes[0]), typeDetails(types[id])];
  return [new Scene(), []];
}

function showView() {
  const [scene, details] = view();
  showDetails(details);
  markCurrent();
  draw(scene, {
    select(box) {
      if (box.node) showDetails(nodeDetails(box.node));
      else if (box.group) showDetails(groupDetails(box.group));
      else showDetails(box.glyph ? [element('h2', {}, box.title), stackDetails(box.stack)] : details);
    },
    open(box) {
      const node = box.group ? box.group.members[0] : box.node;
      if (node) location.hash = `#object=${node.id}`;
    },
  });
  canvas.onclick = () => {
    if (camera.dragged > 3) return;
    deselect();
    showDetails(details);
  };
}

byId('search').addEventListener('input', showLists);
byId('search').addEventListener('keydown', key => {
  const first = document.querySelector('#lists a');
  if (key.key === 'Enter' && first) first.click();
});
window.addEventListener('hashchange', showView);
showSummary();
showLists();
showView();
