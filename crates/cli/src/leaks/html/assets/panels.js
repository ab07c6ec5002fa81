// The lists on the left, and the details on the right.

const MOST_ROWS = 200;
const FATES = {
  reachable: ['In use', 'A root leads to it.'],
  scheduled: ['Scheduled', 'Only a run loop or a notification centre leads to it.'],
  pending: ['Pending', 'A pool will release it, or a library has lost it.'],
  leaked: ['Leaked', 'Nothing in use leads to it.'],
};

const heading = text => element('h3', {}, text);
const remark = text => element('p', { class: 'dim' }, text);
const badge = (style, text) => element('span', { class: `badge ${style}` }, text);
const section = (title, rows) => rows.length > 0 && [heading(title), ...rows];
const facts = pairs => element('dl', {}, pairs.filter(Boolean).map(([name, value]) => [element('dt', {}, name), element('dd', {}, value)]));
const capitalised = text => text.charAt(0).toUpperCase() + text.slice(1);
// The report's sentences quote code in backticks.
const prose = text => capitalised(text).split('`').map((part, index) => (index % 2 ? element('code', {}, part) : part));

function row(link, type, name, amount, extra) {
  return element(link ? 'a' : 'div', { class: 'row', title: name, ...(link && { href: link }) },
    element('span', { class: `icon ${tintOf(type)}` }, glyphOf(type)),
    element('span', { class: 'name' }, name), extra, element('span', { class: 'amount' }, amount));
}

// Rows for the first items, and a count of the rest of `total`.
function capped(items, toRow, total = items.length) {
  const rows = items.slice(0, MOST_ROWS).map(toRow);
  return total > rows.length ? [...rows, remark(`${number(total - rows.length)} more not listed`)] : rows;
}

const leakBadge = node => node.fate === 'leaked' && badge('', 'leaked');
const nodeRow = node => row(`#object=${node.id}`, node.type, node.type.name, node.address, leakBadge(node));

function typeRow(type) {
  const leaked = type.leaked > 0 && badge('', `${number(type.leaked)} leaked`);
  return row(`#class=${type.id}`, type, type.name, number(type.count), leaked);
}

function findingRow(finding) {
  const amount = finding.kind === 'misuse' ? counted(finding.cases, 'time') : `${counted(finding.objects, 'object')} · ${size(finding.bytes)}`;
  return element('a', { class: 'row finding', href: `#finding=${report.findings.indexOf(finding)}` },
    badge(finding.kind, finding.kind), element('span', { class: 'amount' }, amount), element('p', {}, finding.title));
}

function lists(query) {
  const has = text => text.toLowerCase().includes(query);
  const findings = report.findings.filter(finding => has(finding.title));
  const classes = types.filter(type => type.count > 0 && type.kind !== 'root' && has(type.name))
    .sort((one, other) => other.own - one.own || other.leaked - one.leaked || other.count - one.count);
  const sections = [
    section('Findings', findings.map(findingRow)),
    section('Your classes and blocks', capped(classes.filter(type => type.own), typeRow)),
    section('Library classes', capped(classes.filter(type => !type.own), typeRow)),
    section('Objects', query.startsWith('0x') ? capped(nodes.filter(node => has(node.address)), nodeRow) : []),
  ];
  return sections.some(Boolean) || !query ? sections : [remark('Nothing in this page matches.')];
}

function excerpt(id) {
  const place = report.places[id];
  if (!place) return null;
  const indent = Math.min(...place.lines.map(line => line.search(/\S/)).filter(column => column >= 0));
  const line = (text, index) => element('span', { class: place.first + index === place.line ? 'here' : '' },
    element('b', {}, String(place.first + index)), text.slice(indent));
  return element('figure', { class: 'excerpt' },
    element('figcaption', {}, `${place.file}:${place.line}`), element('pre', {}, place.lines.map(line)));
}

function stackDetails(id) {
  const { frames, depth, site } = report.stacks[id];
  if (depth === 0) return [remark('No stack was recorded.')];
  const item = frame => {
    const place = report.places[frame.place];
    return element('li', { class: frame.own ? '' : 'dim' }, frame.name, ' ',
      element('span', { class: 'dim' }, place ? `${place.file}:${place.line}` : !frame.name.startsWith(`${frame.module}+`) && frame.module));
  };
  return [
    site !== null && excerpt(report.frames[site].place),
    element('ol', { class: 'frames' }, frames.map(frame => item(report.frames[frame]))),
    depth > frames.length && remark(`${counted(depth - frames.length, 'more caller')} not listed`),
  ];
}

function stackFold(title, stack, isOpen) {
  return element('details', isOpen ? { open: '' } : {}, element('summary', {}, title), stackDetails(stack));
}

function findingDetails(finding) {
  const link = (one, index) => element('div', { class: 'step' },
    `${one.text} → ${one.target}`, one.repeats > 1 && ` (${number(one.repeats)} times)`,
    index === finding.links.length - 1 && badge('', 'break this link'), one.inferred && badge('pending', 'inferred'),
    excerpt(one.place));
  const step = ([operation, times, stack]) => {
    const site = report.frames[report.stacks[stack].site];
    return stackFold(`${operation} × ${number(times)} in ${site ? site.name : 'a library'}`, stack, false);
  };
  const [isCycle, isMisuse] = [finding.kind === 'cycle', finding.kind === 'misuse'];
  return [
    badge(finding.kind, finding.kind),
    element('h2', {}, finding.title),
    facts([
      finding.cases > 1 && ['Cases', number(finding.cases)],
      !isMisuse && ['Keeps alive', `${counted(finding.objects, 'object')}, ${size(finding.bytes)}`],
      finding.anchor && ['Reached only by', finding.anchor],
    ]),
    element('p', { class: 'callout' }, prose(finding.help)),
    section('Links', finding.links.map(link)),
    finding.linkCount > finding.links.length && remark(`These are the last of ${number(finding.linkCount)} links.`),
    section(isMisuse ? 'What happened' : 'Allocations', finding.events.map(([title, stack]) => stackFold(title, stack, !isCycle))),
    section('History, without balanced pairs', finding.history.map(step)),
  ];
}

function neighbourRows(links) {
  const groupRow = ({ type, label, count, members }) => row(members.length > 0 && `#object=${members[0].id}`, type,
    count > 1 ? `${type.name} × ${number(count)}` : type.name, label.text);
  return capped(grouped(links), groupRow);
}

function nodeDetails(node) {
  const [fate, meaning] = FATES[node.fate];
  const isRoot = node.type.kind === 'root';
  return [
    badge(node.fate, isRoot ? 'Root' : fate),
    element('h2', {}, node.type.name),
    !isRoot && [remark(meaning), facts([['Address', node.address], ['Size', size(node.size)], node.count > 0 && ['Retain count', number(node.count)]])],
    excerpt(node.type.place),
    section('Retained by', neighbourRows(node.incoming)),
    section('Holds', neighbourRows(node.outgoing)),
    !isRoot && section('Allocation stack', stackDetails(node.made)),
  ];
}

function groupDetails({ type, count, members }) {
  return [element('h2', {}, type.name), remark(counted(count, 'reference')), capped(members, nodeRow, count)];
}

function typeDetails(type) {
  return [
    element('h2', {}, type.name),
    facts([['Alive', number(type.count)], ['Leaked', number(type.leaked)], ['Size', size(type.bytes)]]),
    excerpt(type.place),
    section('Instances', capped(type.nodes, nodeRow, type.count)),
  ];
}
