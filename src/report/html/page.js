// Draws the report from the JSON that the page carries. Scanned text only ever becomes a text node.
"use strict";

/**
 * @typedef {{id: string, severity: string, why: string, fix: string, references: string[], findings: number}} Rule
 * @typedef {{rule: number, message: string, tool?: string, pointer: string, place?: string, quote: string[],
 *   hidden?: [string, string], others: string[]}} Finding
 * @typedef {{pointer: string, pieces: ["same" | "removed" | "added", string][]}} Field
 * @typedef {{verb: string, subject: string, meanings: string[], fields: Field[]}} Change
 * @typedef {{text: string} | {list: string[]} | {table: string[][]} | {command: string}} Block
 * @typedef {{title: string, blocks: Block[]}} Section
 * @typedef {{verdict: string, reasons: string[], sections: Section[]}} Review
 * @typedef {{name: string, tools: number | null, remark?: string, findings?: Finding[], changes?: Change[],
 *   review?: Review}} Server
 * @typedef {{job: string, version: string, status: string, headline: string, sentences: string[], errors: string[],
 *   severities: [string, number][], rules: Rule[], shared: [number, string, number][], servers: Server[]}} Data
 * @typedef {{title: string, tone: string, value: (server: Server) => number}} Column
 * @typedef {Node | string | false | undefined} Child
 */

const PAGE_ROWS = 50;
const BATCH = 50;
const OPEN_AT_MOST = 5;

/** @type {Data} */
const report = JSON.parse(document.getElementById("data")?.textContent ?? "");
const number = new Intl.NumberFormat("en").format;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} properties A string is the class.
 * @param {...Child} children
 */
function el(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  for (const child of children) if (child) element.append(child);
  return element;
}

/** Text with the stand-ins for invisible characters set off. @param {string} text */
function shown(text) {
  const fragment = document.createDocumentFragment();
  text.split(/(<U\+[0-9A-F]{4,6}>|<[\d,]+ invisible characters>|\\[nrt])/).forEach((part, index) => {
    if (index % 2 === 0) fragment.append(part);
    else fragment.append(part[0] === "<" ? el("span", "invisible", part.slice(1, -1)) : el("span", "escape", part));
  });
  return fragment;
}

/** @param {string[]} lines */
const list = (lines) => lines.length > 0 && batched(el("ul", ""), lines, (line) => el("li", "", shown(line)));

/** @param {string} title @param {...Child} children */
const card = (title, ...children) => el("section", "card", el("h2", "", title), ...children);

/**
 * Fills `parent` a batch at a time, so that no input makes the page slow.
 * @template Item
 * @param {HTMLElement} parent @param {Item[]} items @param {(item: Item) => HTMLElement} draw
 */
function batched(parent, items, draw, from = 0) {
  const drawn = items.slice(from, from + BATCH).map(draw);
  parent.append(...drawn);
  if (from > 0) Object.assign(drawn[0], { tabIndex: -1 }).focus();
  const left = items.length - from - BATCH;
  if (left > 0) {
    const more = el("button", "button", `Show more (${number(left)} left)`);
    more.onclick = () => {
      more.remove();
      batched(parent, items, draw, from + BATCH);
    };
    parent.append(more);
  }
  return parent;
}

// ---- What is said about one server

/** @param {Finding} finding */
function drawFinding({ rule: index, message, tool, pointer, place, quote, hidden, others }) {
  const rule = report.rules[index];
  const [before, words, after] = quote.map(shown);
  const facts = [
    ["Also in", others.slice(0, BATCH).join(", ") + (others.length > BATCH ? ` … (${number(others.length)})` : "")],
    ["Why", rule.why],
    ["Fix", rule.fix],
    ["See", rule.references.join(", ")],
  ].filter(([, text]) => text);
  return el("article", rule.severity,
    el("div", "row", el("span", "badge", rule.severity), el("h3", "", shown(message)), el("code", "rule", rule.id)),
    el("p", "row",
      tool !== undefined && el("code", "", el("b", "", shown(tool))),
      el("code", "soft", shown(pointer)),
      place && el("code", "rule", shown(place))),
    quote.some(Boolean) && el("blockquote", "", before, el("mark", "", words), after),
    hidden && el("blockquote", "decoded", el("b", "", `Decoded from ${hidden[0]}: `), shown(hidden[1])),
    el("dl", "", ...facts.flatMap(([name, text]) => [el("dt", "", name), el("dd", "", shown(text))])));
}

/** @param {Field} field */
function drawField({ pointer, pieces }) {
  const tags = /** @type {const} */ ({ same: "span", removed: "del", added: "ins" });
  const isWhole = pieces.every(([side, text]) => side === pieces[0][0] || text === "\n");
  const diff = el("blockquote", isWhole ? `whole ${pieces[0][0]}` : "");
  for (const [side, text] of pieces) diff.append(el(tags[side], "", shown(text)));
  return el("div", "field", el("code", "soft", shown(pointer)), diff);
}

/** @param {Change} change */
function drawChange({ verb, subject, meanings, fields }) {
  return el("article", verb,
    el("div", "row", el("span", "badge", verb), el("h3", "", shown(subject))),
    list(meanings),
    fields.length > 0 && batched(el("div", "stack fields"), fields, drawField));
}

/** @param {Block} block */
function drawBlock(block) {
  if ("text" in block) return el("p", "", shown(block.text));
  if ("list" in block) return list(block.list);
  if ("command" in block) return el("pre", "", block.command);
  const [head, ...rows] = block.table;
  const body = batched(el("tbody", ""), rows, (row) => el("tr", "", ...row.map((cell) => el("td", "", shown(cell)))));
  const titles = head.map((title) => el("th", { scope: "col" }, title));
  return el("div", "wide-table", el("table", "facts", el("thead", "", el("tr", "", ...titles)), body));
}

/** @param {string} remark */
const toneOf = (remark) => ({ reject: "reject", "nothing found": "passed" })[remark] ?? "review";

/** @param {Server} server @param {Review} review @param {"h1" | "h2"} heading */
function drawReview({ name, findings = [] }, { verdict, reasons, sections }, heading) {
  return el("div", "stack",
    el("section", `card hero ${toneOf(verdict)}`,
      el("p", "", el("span", "badge", verdict)), el(heading, "", shown(name)), list(reasons)),
    findings.length > 0 && card("Findings", batched(el("div", "stack"), findings, drawFinding)),
    ...sections.map(({ title, blocks }) => card(title, ...blocks.map(drawBlock))));
}

// ---- The filter, which lives in the address so that a view can be reloaded and passed on

const filter = new URLSearchParams(location.hash.slice(1));
/** @type {(() => void)[]} */
const followers = [];

/** @param {string} key @param {string} value An empty one lifts the filter. */
function setFilter(key, value) {
  if (value) filter.set(key, value);
  else filter.delete(key);
  history.replaceState(null, "", `#${filter}`);
  for (const follow of followers) follow();
}

/** @param {Server} server @returns {Server | undefined} What the filter leaves of it. */
function filtered(server) {
  const [severity, rule, sentence] = ["severity", "rule", "sentence"].map((key) => filter.get(key));
  const query = filter.get("q")?.trim().toLowerCase() ?? "";
  const isNamed = server.name.toLowerCase().includes(query);
  /** @param {(string | undefined)[]} texts */
  const mentions = (texts) => isNamed || texts.some((text) => text?.toLowerCase().includes(query));
  const findings = server.findings?.filter((it) => {
    const { id, severity: its } = report.rules[it.rule];
    const text = it.quote.join("");
    if ((severity && severity !== its) || (rule && rule !== id) || (sentence && sentence !== text)) return false;
    return mentions([id, it.message, it.tool, it.place, text, it.hidden?.[1], ...it.others]);
  });
  if (severity || rule || sentence) return findings?.length ? { ...server, findings, changes: [] } : undefined;
  const changes = server.changes?.filter(({ subject, meanings, fields }) =>
    mentions([subject, ...meanings, ...fields.map(({ pieces }) => pieces.map(([, text]) => text).join(""))]));
  const isListed = findings?.length || changes?.length || (isNamed && (query || server.remark || filter.has("all")));
  return isListed ? { ...server, findings, changes } : undefined;
}

// ---- Charts, whose bars set the filter

/** @param {string} key @param {string} value @param {string} style @param {...Child} children */
function toggle(key, value, style, ...children) {
  const button = el("button", { className: `bar ${style}`, title: value }, ...children);
  button.onclick = () => setFilter(key, filter.get(key) === value ? "" : value);
  followers.push(() => button.setAttribute("aria-pressed", String(filter.get(key) === value)));
  return button;
}

/** @param {string} key @param {{label: string, style: string, value: number}[]} bars */
function chart(key, bars) {
  const most = Math.max(...bars.map((bar) => bar.value));
  return el("div", "scrolls", ...bars.map(({ label, style, value }) => {
    const bar = el("i", "");
    bar.style.width = value ? `max(3px, ${(100 * value) / most}%)` : "0";
    const button = toggle(key, label, style, el("code", "", label), bar, el("span", "", number(value)));
    return Object.assign(button, { disabled: value === 0 });
  }));
}

function drawCharts() {
  const severities = report.severities.map(([label, value]) => ({ label, style: label, value }));
  const rules = report.rules.map((rule) => ({ label: rule.id, style: `wide ${rule.severity}`, value: rule.findings }));
  const sentences = report.shared.map(([rule, text, servers]) =>
    toggle("sentence", text, `quoted ${report.rules[rule].severity}`,
      el("span", "", shown(text)), el("span", "", `${number(servers)} servers`)));
  return el("div", "columns",
    el("div", "stack",
      card("Findings by severity", chart("severity", severities)),
      sentences.length > 0 &&
        card("The same sentence on several servers", el("div", "scrolls sentences", ...sentences))),
    card("Findings by rule", chart("rule", rules)));
}

// ---- The table of servers

/** @param {string} severity @returns {Column} */
const severityColumn = (severity) => ({
  title: severity[0].toUpperCase() + severity.slice(1),
  tone: severity,
  value: ({ findings = [] }) =>
    findings.reduce((sum, it) => sum + (report.rules[it.rule].severity === severity ? 1 + it.others.length : 0), 0),
});

/** @type {Column[]} */
const columns = [
  ...report.severities.filter(([, total]) => total > 0).map(([severity]) => severityColumn(severity)),
  ...(["scan", "vet"].includes(report.job) ? [] : [
    { title: "Changes", tone: "changed", value: (/** @type {Server} */ server) => server.changes?.length ?? 0 },
  ]),
  { title: "Tools", tone: "", value: (server) => server.tools ?? 0 },
];

/** @param {Server} server @param {boolean} isOpen */
function drawRow(server, isOpen) {
  const { name, tools, remark, review, findings = [], changes = [] } = server;
  const hasDetails = review || findings.length + changes.length > 0;
  const opener = el(hasDetails ? "button" : "span", "name mono", shown(name), " ",
    remark && el("span", `badge ${toneOf(remark)}`, remark));
  const cells = columns.map(({ tone, value }) => {
    const count = value(server);
    if (!tone) return el("td", "number", tools === null ? "not read" : number(count));
    return el("td", count ? `number ${tone}` : "number", count ? number(count) : "·");
  });
  const firstChange = changes.length > 0 ? `${changes[0].subject} ${changes[0].verb}` : "";
  const gist = el("td", "gist", shown(findings[0]?.message ?? review?.reasons[0] ?? firstChange));
  const row = el("tr", "server", el("th", { scope: "row" }, opener), gist, ...cells);
  const body = el("tbody", "", row);
  /** @param {boolean} open */
  const setOpen = (open) => {
    opener.ariaExpanded = String(open);
    body.querySelector(".details")?.remove();
    if (!open) return;
    const details = review ? drawReview(server, review, "h2") : el("div", "stack",
      findings.length > 0 && batched(el("div", "stack"), findings, drawFinding),
      changes.length > 0 && batched(el("div", "stack"), changes, drawChange));
    body.append(el("tr", "details", el("td", { colSpan: columns.length + 2 }, details)));
  };
  if (hasDetails) {
    row.onclick = () => setOpen(opener.ariaExpanded !== "true");
    setOpen(isOpen);
  }
  return body;
}

function drawSearch() {
  const placeholder = "Search servers, tools, rules and text ( / )";
  const search = el("input", { type: "search", placeholder, ariaLabel: "Search", value: filter.get("q") ?? "" });
  search.oninput = () => setFilter("q", search.value);
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === search || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    search.focus();
  });
  const all = el("input", { type: "checkbox", checked: filter.has("all") });
  all.onchange = () => setFilter("all", all.checked ? "1" : "");
  const chips = ["severity", "rule", "sentence"].map((key) => {
    const chip = el("button", { className: "button", title: "Lift this filter" });
    chip.onclick = () => {
      setFilter(key, "");
      search.focus();
    };
    followers.push(() => {
      chip.hidden = !filter.has(key);
      chip.textContent = `${key === "sentence" ? "one sentence" : filter.get(key)} ×`;
    });
    return chip;
  });
  return el("div", "controls", search, ...chips, el("label", "", all, " Also servers with nothing to report"));
}

function drawServers() {
  /** @type {Server[]} */
  let servers = [];
  let page = 0;
  // Until a column is chosen, the servers stay as they came: worst first.
  const sort = { column: -1, direction: 1 };
  const collator = new Intl.Collator("en", { numeric: true });

  const headers = ["Server", ...columns.map((column) => column.title)].map((title, index) => {
    const button = el("button", "", title);
    button.onclick = () => {
      sort.direction = sort.column === index ? -sort.direction : index === 0 ? 1 : -1;
      sort.column = index;
      for (const header of headers) header.ariaSort = null;
      headers[index].ariaSort = sort.direction > 0 ? "ascending" : "descending";
      select();
    };
    return el("th", { scope: "col", className: index ? "number" : "" }, button);
  });
  const gist = el("th", { scope: "col", className: "gist" }, "First to read");
  const table = el("table", "servers", el("thead", "", el("tr", "", headers[0], gist, ...headers.slice(1))));
  const status = el("span", { role: "status", className: "soft" });
  const [previous, next] = [-1, 1].map((step) => {
    const button = el("button", "button", step < 0 ? "Previous" : "Next");
    button.onclick = () => {
      turnTo(page + step);
      if (button.disabled) (step < 0 ? next : previous).focus();
    };
    return button;
  });

  /** @param {number} index */
  function turnTo(index) {
    page = index;
    const [from, to] = [page * PAGE_ROWS, Math.min((page + 1) * PAGE_ROWS, servers.length)];
    const isOpen = servers.length <= OPEN_AT_MOST;
    // The head stays, or a sort by keyboard would lose the focus.
    for (const body of table.querySelectorAll("tbody")) body.remove();
    table.append(...servers.slice(from, to).map((server) => drawRow(server, isOpen)));
    const range = servers.length > PAGE_ROWS ? `${number(from + 1)}–${number(to)} of ` : "";
    status.textContent = `${range}${number(servers.length)} listed, ${number(report.servers.length)} in all`;
    Object.assign(previous, { disabled: from === 0, hidden: !range });
    Object.assign(next, { disabled: to === servers.length, hidden: !range });
  }

  function select() {
    servers = report.servers.flatMap((server) => filtered(server) ?? []);
    const column = columns[sort.column - 1];
    if (column) servers.sort((a, b) => sort.direction * (column.value(a) - column.value(b)));
    else if (sort.column === 0) servers.sort((a, b) => sort.direction * collator.compare(a.name, b.name));
    turnTo(0);
  }

  followers.push(select);
  return card("Servers", drawSearch(), table, el("div", "controls", status, previous, next));
}

// ---- The page

function drawTop() {
  const root = document.documentElement;
  const theme = el("button", "button", "Light / dark");
  theme.onclick = () => {
    const now = root.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
    root.dataset.theme = now === "dark" ? "light" : "dark";
  };
  return el("header", "top", el("b", "", "toolvet"), el("span", "soft", report.job), theme);
}

function drawMain() {
  const sentences = report.sentences.map((sentence) => el("p", "soft", shown(sentence)));
  const errors = report.errors.length > 0 &&
    el("section", "card hero incomplete", el("h2", "", "Could not be checked"), list(report.errors));
  const [first] = report.servers;
  if (report.servers.length === 1 && first.review) {
    return el("main", "", errors, drawReview(first, first.review, "h1"), card(report.headline, ...sentences));
  }
  if (!report.servers.some(filtered) && filter.size === 0) filter.set("all", "1");
  return el("main", "",
    el("section", `card hero ${report.status}`,
      el("p", "", el("span", "badge", report.status)), el("h1", "", report.headline), ...sentences),
    errors,
    report.rules.length > 0 && drawCharts(),
    report.servers.length > 0 && drawServers());
}

document.body.append(drawTop(), drawMain(), el("footer", "", `Written by toolvet ${report.version}.`));
for (const follow of followers) follow();
