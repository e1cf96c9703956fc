// Adds controls to a page that reads without them. Text is only ever set as text.
"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const button = (textContent, onclick) => make("button", { type: "button", textContent, onclick });
const plain = text => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
const byWords = new Intl.Collator(undefined, { numeric: true }).compare;

function controls(...children) {
  const bar = make("div", { className: "controls" });
  bar.append(...children);
  return bar;
}

// Numbers start with the largest, and cells that have none come last either way.
function addSorting(table) {
  const heads = all("thead th", table), rows = all("tbody tr", table);
  heads.forEach((head, column) => {
    const rank = row => row.cells[column].dataset.rank, words = row => row.cells[column].textContent;
    const hasNumbers = rows.some(rank);
    head.replaceChildren(button(head.textContent, () => {
      const was = head.getAttribute("aria-sort");
      const sign = (was ? was === "ascending" : hasNumbers) ? -1 : 1;
      heads.forEach(each => each.removeAttribute("aria-sort"));
      head.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      table.tBodies[0].append(...[...rows].sort((a, b) =>
        !rank(a) - !rank(b) || sign * (rank(a) - rank(b) || byWords(words(a), words(b)))));
    }));
  });
}

function addFilter(table) {
  const rows = all("tbody tr", table), verdictOf = row => row.querySelector(".badge")?.textContent;
  const name = make("input", { type: "search", placeholder: "Find by name", ariaLabel: "Find by name" });
  const verdict = make("select", { ariaLabel: "Show one verdict" }), count = make("output");
  const verdicts = [...new Set(rows.map(verdictOf))].filter(Boolean).sort();
  verdict.append(new Option("Every verdict", ""), ...verdicts.map(each => new Option(each, each)));
  verdict.hidden = !verdicts.length;
  const update = () => {
    for (const row of rows)
      row.hidden = !plain(row.cells[0].textContent).includes(plain(name.value))
        || Boolean(verdict.value && verdictOf(row) !== verdict.value);
    count.textContent = `${rows.filter(row => !row.hidden).length} of ${rows.length}`;
  };
  name.oninput = verdict.onchange = update;
  table.parentElement.before(controls(name, verdict, count));
  update();
}

// One stage shows at a time, starting with the one that matters.
function addSteps(list) {
  const stages = [...list.children], moment = stages.findIndex(each => each.matches(".moment"));
  const choice = make("select", { ariaLabel: "Go to", onchange: () => show(choice.selectedIndex) });
  choice.append(...stages.map(each => new Option(each.querySelector("h4").textContent)));
  const show = wanted => {
    choice.selectedIndex = Math.min(Math.max(wanted, 0), stages.length - 1);
    stages.forEach((each, number) => each.hidden = number !== choice.selectedIndex);
  };
  const jump = button("The moment that matters", () => show(moment));
  Object.assign(jump, { className: "moment", hidden: moment < 0 });
  const step = by => () => show(choice.selectedIndex + by);
  list.before(controls(button("Back", step(-1)), choice, button("Next", step(1)), jump));
  show(moment);
}

// Not every browser opens the folds around a link's target, and none takes the keyboard there.
function reveal(id) {
  const fold = document.getElementById(id)?.closest("details");
  for (let each = fold; each; each = each.parentElement.closest("details")) each.open = true;
  fold?.querySelector("summary").focus();
  fold?.scrollIntoView();
}

for (const table of all(".sortable table")) addSorting(table), addFilter(table);
all(".replay ol").forEach(addSteps);
for (const link of all("a[href^='#']"))
  link.onclick = event => (event.preventDefault(), reveal(link.hash.slice(1)));
reveal(location.hash.slice(1));
