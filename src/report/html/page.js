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
 * @typedef {{headline: string, facts: [string, string][]}} Synopsis
 * @typedef {{name: string, contents: number | null | {kind: string, listed: string}, remark?: string,
 *   findings?: Finding[], synopsis?: Synopsis, changes?: Change[], changed: number, review?: Review,
 *   observed?: Section}} Server
 * @typedef {{job: string, provenance: string, status: string, headline: string, triage: string | null,
 *   sentences: string[], errors: string[], severities: [string, number][], rules: Rule[],
 *   shared: [number, string, number][], servers: Server[]}} Data
 * @typedef {{server: Server, findings: Finding[], changes: Change[]}} Listed What the filter leaves of a server.
 * @typedef {{title: string, tone: string, value: (server: Server) => number}} Column
 * @typedef {Node | string | false | undefined} Child
 */

const PAGE_ROWS = 50;
const BATCH = 50;
const OPEN_AT_MOST = 5;
const READ_FIRST = 5;
const GRAVE = ["critical", "high"];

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
    // A report spells out the `<` of a typed mark. Here the frame around a real one tells the two apart.
    else if (part === "<U+003C>") fragment.append("<");
    else fragment.append(part[0] === "<" ? el("span", "invisible", part.slice(1, -1)) : el("span", "escape", part));
  });
  return fragment;
}

/** @param {string[]} lines */
const list = (lines) => lines.length > 0 && batched(el("ul", ""), lines, (line) => el("li", "", shown(line)));

/** @param {string[][]} facts Each is a name and a text. */
const factList = (facts) =>
  el("dl", "", ...facts.flatMap(([name, text]) => [el("dt", "", name), el("dd", "", shown(text))]));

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
    factList(facts));
}

/** @param {Field} field */
function drawField({ pointer, pieces }) {
  const tags = /** @type {const} */ ({ same: "span", removed: "del", added: "ins" });
  const isWhole = pieces.every(([side, text]) => side === pieces[0][0] || text === "\n");
  const diff = el("blockquote", isWhole ? `whole ${pieces[0][0]}` : "");
  pieces.forEach(([side, text], index) => {
    if (side === "added" && pieces[index - 1]?.[0] === "removed") diff.append(el("span", "soft", " → "));
    diff.append(el(tags[side], "", shown(text)));
  });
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

/** @param {Server} server */
const drawBadges = ({ contents, remark }) => [
  typeof contents === "object" && contents ? el("span", "badge", contents.kind) : undefined,
  remark && el("span", `badge ${toneOf(remark)}`, remark),
];

/** @param {Finding[]} findings @returns {number} With the repeats of each. */
const total = (findings) => findings.reduce((sum, finding) => sum + 1 + finding.others.length, 0);

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** The findings, diff or review of a server. @param {Listed} listed */
function drawDetails({ server, findings, changes }) {
  const { synopsis, review, observed } = server;
  const sections = review?.sections ?? (observed ? [observed] : []);
  const leftOut = total(server.findings ?? []) - total(findings) + (server.changes?.length ?? 0) - changes.length;
  const everything = el("a", { href: addressOf(server, new URLSearchParams()) }, "Show everything");
  return el("div", "stack",
    leftOut > 0 && el("p", "soft", `The filter leaves out ${number(leftOut)} more. `, everything),
    synopsis && el("article", "synopsis", el("h3", "", synopsis.headline), factList(synopsis.facts)),
    review && list(review.reasons),
    findings.length > 0 && batched(el("div", "stack"), findings, drawFinding),
    changes.length > 0 && batched(el("div", "stack"), changes, drawChange),
    ...sections.map(({ title, blocks }) => card(title, ...blocks.map(drawBlock))));
}

// ---- The view, which lives in the address so that it can be reloaded and passed on

let view = new URLSearchParams(location.hash.slice(1));
/** What is drawn again when the view changes. @type {(() => void)[]} */
const followers = [];

/** Changes the view, and goes back to its first page. @param {Record<string, string>} values Empty ones are lifted. */
function setView(values) {
  for (const [key, value] of Object.entries({ page: "", ...values })) {
    if (value) view.set(key, value);
    else view.delete(key);
  }
  history.replaceState(null, "", `#${view}`);
  for (const follow of followers) follow();
}

/** @param {string} key @returns {string[]} Of severities, several can be chosen. */
function chosen(key) {
  const value = view.get(key);
  if (!value) return [];
  return key === "severity" ? value.split(",") : [value];
}

/** @param {string} name @returns {Server[]} Two files may each hold a server of one name. */
const namesakes = (name) => report.servers.filter((server) => server.name === name);

/** @param {Server | undefined} server The one to open, if any. @param {URLSearchParams} within */
function addressOf(server, within = view) {
  const address = new URLSearchParams(within);
  for (const key of ["server", "copy"]) address.delete(key);
  if (server) address.set("server", server.name);
  const copy = server ? namesakes(server.name).indexOf(server) : 0;
  if (copy > 0) address.set("copy", String(copy + 1));
  return `#${address}`;
}

/** @returns {(server: Server) => Listed[]} Gives what the filter leaves of a server, unless that is nothing. */
function currentFilter() {
  const [severities, rule, sentence] = [chosen("severity"), view.get("rule"), view.get("sentence")];
  const query = view.get("q")?.trim().toLowerCase() ?? "";
  const listsAll = Boolean(query) || view.has("all") || isAllQuiet;
  return (server) => {
    const isNamed = server.name.toLowerCase().includes(query);
    /** @param {(string | undefined)[]} texts */
    const mentions = (texts) => isNamed || texts.some((text) => text?.toLowerCase().includes(query));
    const findings = (server.findings ?? []).filter((it) => {
      const { id, severity } = report.rules[it.rule];
      const text = it.quote.join("");
      if (severities.length > 0 && !severities.includes(severity)) return false;
      if ((rule && rule !== id) || (sentence && sentence !== text)) return false;
      return mentions([id, it.message, it.tool, it.place, text, it.hidden?.[1], ...it.others]);
    });
    if (severities.length > 0 || rule || sentence) return findings.length > 0 ? [{ server, findings, changes: [] }] : [];
    const changes = (server.changes ?? []).filter(({ subject, meanings, fields }) =>
      mentions([subject, ...meanings, ...fields.map(({ pieces }) => pieces.map(([, text]) => text).join(""))]));
    const isListed = findings.length + changes.length > 0 || (isNamed && (listsAll || server.remark || server.observed));
    return isListed ? [{ server, findings, changes }] : [];
  };
}

/** @param {Server} server */
const isQuiet = (server) => !server.findings && !server.changed && !server.review && !server.observed;
const isAllQuiet = report.servers.every(isQuiet);

/** @param {string} severity @returns {Column} */
const severityColumn = (severity) => ({
  title: severity[0].toUpperCase() + severity.slice(1),
  tone: severity,
  value: ({ findings = [] }) => total(findings.filter((it) => report.rules[it.rule].severity === severity)),
});

const severityColumns = report.severities.filter(([, count]) => count > 0).map(([name]) => severityColumn(name));

/** @type {Column[]} */
const columns = [
  ...severityColumns,
  ...(report.servers.some((server) => server.changed) ? [
    { title: "Changes", tone: "changed", value: (/** @type {Server} */ server) => server.changed },
  ] : []),
  { title: "Tools", tone: "", value: ({ contents }) => (typeof contents === "number" ? contents : 0) },
];

/** The servers in view, in their order. Until a column is chosen, that is worst first. */
function listedServers() {
  const servers = report.servers.flatMap(currentFilter());
  const direction = view.get("order") === "ascending" ? 1 : -1;
  const column = columns.find(({ title }) => title.toLowerCase() === view.get("sort"));
  const { compare } = new Intl.Collator("en", { numeric: true });
  if (column) servers.sort((a, b) => direction * (column.value(a.server) - column.value(b.server)));
  else if (view.get("sort") === "server") servers.sort((a, b) => direction * compare(a.server.name, b.server.name));
  return servers;
}

// ---- Charts, whose bars set the filter

/** @param {string} key @param {string} value @param {string} style @param {...Child} children */
function toggle(key, value, style, ...children) {
  const button = el("button", { className: style, title: value }, ...children);
  button.onclick = () => {
    const others = key === "severity" ? chosen(key).filter((other) => other !== value) : [];
    setView({ [key]: [...others, ...(chosen(key).includes(value) ? [] : [value])].join(",") });
    if (button.matches(".bar")) document.querySelector("[role=status]")?.scrollIntoView({ block: "nearest" });
  };
  followers.push(() => button.setAttribute("aria-pressed", String(chosen(key).includes(value))));
  return button;
}

function drawCharts() {
  const most = Math.max(...report.rules.map((rule) => rule.findings));
  const rules = report.rules.map(({ id, severity, findings }) => {
    const bar = el("i", "");
    bar.style.width = `max(3px, ${(100 * findings) / most}%)`;
    return toggle("rule", id, `bar ${severity}`, el("code", "", id), el("span", "", number(findings)), bar);
  });
  const sentences = report.shared.map(([rule, text, servers]) =>
    toggle("sentence", text, `bar quoted ${report.rules[rule].severity}`,
      el("span", "", shown(text)), el("span", "", counted(servers, "server"))));
  return el("aside", { className: "stack", tabIndex: -1, ariaLabel: "Charts" },
    card("Findings by rule", el("div", "scrolls", ...rules)),
    sentences.length > 0 && card("The same sentence on several servers", el("div", "scrolls", ...sentences)));
}

// ---- The table of servers

/** A row counts all that its server has, whatever the filter. @param {Listed} listed @param {boolean} isOpen */
function drawRow(listed, isOpen) {
  const { server, findings, changes } = listed;
  const link = el("a", { className: "name mono", href: addressOf(server) }, shown(server.name));
  const cells = columns.map(({ title, tone, value }) => {
    const count = value(server);
    if (!tone && server.contents === null) return el("td", "number", "not read");
    const cell = el("td", `number ${count ? tone : "nothing"}`, count ? number(count) : "·");
    cell.dataset.title = count === 1 ? title.toLowerCase().replace(/s$/, "") : title.toLowerCase();
    return cell;
  });
  const firstChange = changes[0] && (server.synopsis?.headline ?? `${changes[0].subject} ${changes[0].verb}`);
  const gist = el("td", "gist", shown(findings[0]?.message ?? server.review?.reasons[0] ?? firstChange ?? ""));
  const name = el("th", { scope: "row" }, el("div", "row", link, ...drawBadges(server)));
  return el("tbody", "",
    el("tr", "server", name, gist, ...cells),
    isOpen && !isQuiet(server) && el("tr", "details", el("td", { colSpan: columns.length + 2 }, drawDetails(listed))));
}

function drawFilters() {
  const placeholder = "Search servers, tools, rules and text ( / )";
  const search = el("input", { type: "search", placeholder, ariaLabel: "Search" });
  search.oninput = () => setView({ q: search.value });
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === search || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    search.focus();
  });
  const all = el("input", { type: "checkbox" });
  all.onchange = () => setView({ all: all.checked ? "1" : "" });
  followers.push(() => {
    search.value = view.get("q") ?? "";
    all.checked = view.has("all");
  });
  const severities = severityColumns.map(({ title, tone, value }) => {
    const servers = report.servers.filter((server) => value(server) > 0).length;
    return toggle("severity", tone, `button chip ${tone}`, el("b", "", title), ` in ${number(servers)}`);
  });
  const lifters = ["rule", "sentence"].map((key) => {
    const button = el("button", { className: "button", title: "Lift this filter" });
    button.onclick = () => {
      setView({ [key]: "" });
      search.focus();
    };
    followers.push(() => {
      button.hidden = !view.has(key);
      button.textContent = `${key === "sentence" ? "one sentence" : view.get(key)} ×`;
    });
    return button;
  });
  const quiet = report.servers.some(isQuiet) && !isAllQuiet && el("label", "", all, " Also those with nothing to report");
  return el("div", "controls", search, ...severities, ...lifters, quiet);
}

/** @param {string} title */
function drawColumnHead(title) {
  const key = title.toLowerCase();
  const button = el("button", "", title);
  const head = el("th", { scope: "col", className: key === "server" ? "" : "number" }, button);
  button.onclick = () => {
    const ascends = view.get("sort") === key ? view.get("order") !== "ascending" : key === "server";
    setView({ sort: key, order: ascends ? "ascending" : "descending" });
  };
  followers.push(() => (head.ariaSort = view.get("sort") === key ? view.get("order") : null));
  return head;
}

function drawServers() {
  const gist = el("th", { scope: "col", className: "gist" }, "First to read");
  const heads = columns.map(({ title }) => drawColumnHead(title));
  const table = el("table", "servers", el("thead", "", el("tr", "", drawColumnHead("Server"), gist, ...heads)));
  const status = el("span", { role: "status", className: "soft" });
  let page = 1;
  const [previous, next] = [-1, 1].map((step) => {
    const button = el("button", "button", step < 0 ? "Previous" : "Next");
    button.onclick = () => {
      setView({ page: String(page + step) });
      table.querySelector("a")?.focus({ preventScroll: true });
      status.scrollIntoView();
    };
    return button;
  });
  followers.push(() => {
    const servers = listedServers();
    page = Math.max(1, Math.min(Math.trunc(Number(view.get("page"))) || 1, Math.ceil(servers.length / PAGE_ROWS)));
    const [from, to] = [(page - 1) * PAGE_ROWS, Math.min(page * PAGE_ROWS, servers.length)];
    // The head stays, or a sort by keyboard would lose the focus.
    for (const body of table.querySelectorAll("tbody")) body.remove();
    table.append(...servers.slice(from, to).map((listed) => drawRow(listed, servers.length <= OPEN_AT_MOST)));
    const range = servers.length > PAGE_ROWS ? `${number(from + 1)}–${number(to)} of ` : "";
    status.textContent = `${range}${number(servers.length)} listed, ${number(report.servers.length)} in all`;
    Object.assign(previous, { disabled: from === 0, hidden: !range });
    Object.assign(next, { disabled: to === servers.length, hidden: !range });
  });
  const skip = el("button", "button skip", "Skip to the charts");
  skip.onclick = () => document.querySelector("aside")?.focus();
  const hasTexts = report.servers.some(({ contents }) => typeof contents === "object" && contents);
  return card(hasTexts ? "Servers, skills and other texts" : "Servers",
    drawFilters(), el("div", "controls", status, report.rules.length > 0 && skip), table,
    el("div", "controls pager", previous, next));
}

// ---- The overview, and the page of one server

function drawTriage() {
  /** @param {Server} server */
  const worst = ({ findings }) => (findings ? report.rules[findings[0].rule].severity : "");
  const grave = report.servers.filter((server) => GRAVE.includes(worst(server)));
  const links = grave.slice(0, READ_FIRST).map((server) => {
    const href = addressOf(server, new URLSearchParams());
    return el("a", { className: `button chip mono ${worst(server)}`, href }, shown(server.name));
  });
  const all = grave.length > READ_FIRST && el("a", { href: `#severity=${GRAVE}` }, `List all ${number(grave.length)}`);
  return links.length > 0 && el("p", "controls first", el("b", "", "Read first"), ...links, all);
}

const drawErrors = () =>
  report.errors.length > 0 &&
  el("section", "card hero incomplete", el("h2", "", "Could not be checked"), list(report.errors));

const drawSentences = () => el("p", "soft", shown(report.sentences.join(" ")));

function drawOverview() {
  // A run that could not read everything says that first.
  const triage = report.status !== "incomplete" && report.triage?.slice(0, -1);
  const [title, subtitle] = triage ? [triage, report.headline] : [report.headline, report.triage];
  return el("div", "stack",
    el("section", `card hero ${report.status}`,
      el("p", "", el("span", "badge", report.status)), el("h1", { tabIndex: -1 }, title),
      subtitle ? el("p", "", subtitle) : undefined, report.triage !== null && drawTriage(), drawSentences()),
    drawErrors(),
    report.servers.length > 0 && el("div", "columns", drawServers(), report.rules.length > 0 && drawCharts()));
}

/** @param {Server} server */
function drawServerPage(server) {
  const { name, contents, remark, findings = [], changes = [] } = server;
  const listed = listedServers();
  const place = listed.findIndex((it) => it.server === server);
  const step = (/** @type {number} */ by, /** @type {string} */ text) =>
    place >= 0 && listed[place + by] && el("a", { className: "button", href: addressOf(listed[place + by].server) }, text);
  const counts = severityColumns.filter(({ value }) => value(server) > 0);
  const holds = typeof contents === "number" ? counted(contents, "tool") : contents?.listed ?? "its tools were not read";
  const found = counts.map(({ tone, value }) => `${number(value(server))} ${tone}`).join(", ");
  return el("div", "stack",
    !isLoneReview && el("nav", "controls",
      el("a", { className: "button", href: addressOf(undefined) }, "← Overview"),
      step(-1, "Previous server"), step(1, "Next server")),
    el("section", `card hero ${remark ? toneOf(remark) : counts[0]?.tone ?? ""}`,
      el("p", "row", ...drawBadges(server)), el("h1", { tabIndex: -1 }, shown(name)),
      el("p", "soft", `${found || "0 findings shown"}; ${holds}.`)),
    isLoneReview && drawErrors(),
    !isQuiet(server) && el("section", "card", drawDetails(listed[place] ?? { server, findings, changes })),
    isLoneReview && card(report.headline, drawSentences()));
}

// ---- The page

function drawTop() {
  const root = document.documentElement;
  const theme = el("button", "button", "Light / dark");
  theme.onclick = () => {
    const now = root.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
    root.dataset.theme = now === "dark" ? "light" : "dark";
  };
  return el("header", "top",
    el("b", "", `toolvet ${report.job}`), el("span", "soft", shown(report.provenance)), theme);
}

const isLoneReview = report.servers.length === 1 && Boolean(report.servers[0].review);
const main = el("main", "");
const overview = drawOverview();

/** Draws the view that the address names. */
function show() {
  view = new URLSearchParams(location.hash.slice(1));
  const name = view.get("server") ?? (isLoneReview ? report.servers[0].name : null);
  const server = name === null ? undefined : namesakes(name)[Number(view.get("copy") ?? 1) - 1];
  const unknown = name !== null && el("p", "card hero incomplete", "This report has no server of that name.");
  if (server) return main.replaceChildren(drawServerPage(server));
  main.replaceChildren(el("div", "stack", unknown, overview));
  for (const follow of followers) follow();
}

addEventListener("hashchange", ({ oldURL }) => {
  show();
  // Back from a server's page, the reader goes on at its row.
  const row = [...main.querySelectorAll("a.name")].find((link) => link instanceof HTMLAnchorElement && link.href === oldURL);
  const start = row ?? main.querySelector("h1");
  scrollTo(0, 0);
  if (start instanceof HTMLElement) start.focus();
});
document.body.append(drawTop(), main);
show();
