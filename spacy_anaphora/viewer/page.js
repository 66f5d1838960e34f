"use strict";
// Shows the link and the candidates of the mention under the pointer or with the focus.
// The user's text is only ever read and written as textContent.
const card = document.getElementById("card");
const arcs = document.getElementById("arcs");
const mentions = groupBy("mention");
const clusters = groupBy("cluster");
let shown = null;
let marked = [];

function groupBy(key) {
  const groups = new Map();
  for (const element of document.querySelectorAll(`[data-${key}]`)) {
    const name = element.dataset[key];
    if (!groups.has(name)) groups.set(name, []);
    groups.get(name).push(element);
  }
  return groups;
}

function add(parent, tag, text = "", className = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  element.className = className;
  return element;
}

// A mention is in several pieces where it crosses another.
function words(pieces) {
  const text = [...pieces.map((piece) => piece.textContent).join("").replace(/\s+/g, " ")];
  return text.length > 48 ? `${text.slice(0, 47).join("")}…` : text.join("");
}

function mark(elements, className) {
  for (const element of elements) {
    element.classList.add(className);
    marked.push([element, className]);
  }
}

function topOf(element) {
  const box = element.getClientRects()[0];
  return [box.left + box.width / 2 + scrollX, box.top + scrollY - 2];
}

function drawArc(from, to) {
  const [[x1, y1], [x2, y2]] = [topOf(from), topOf(to)];
  const peak = Math.min(y1, y2) - 20;
  const shapes = {
    path: { d: `M${x1},${y1} C${x1},${peak} ${x2},${peak} ${x2},${y2}` },
    circle: { cx: x2, cy: y2, r: 3 },
  };
  for (const [tag, attributes] of Object.entries(shapes)) {
    const shape = arcs.appendChild(document.createElementNS(arcs.namespaceURI, tag));
    for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  }
}

function addCandidate(table, text, probability, className) {
  const row = add(table, "tr", "", className);
  add(row, "td", text);
  add(row, "td", probability.toFixed(2));
  add(add(row, "td"), "div", "", "bar").style.width = `${probability * 100}%`;
}

function show(element) {
  const pieces = element ? mentions.get(element.dataset.mention) : null;
  if (pieces === shown) return;
  shown = pieces;
  for (const [each, className] of marked) each.classList.remove(className);
  marked = [];
  arcs.replaceChildren();
  card.replaceChildren();
  card.hidden = !pieces;
  if (!pieces) return;

  const { mention, cluster, number } = pieces[0].dataset;
  const facts = JSON.parse(pieces[0].dataset.card);
  const other = (row) => mentions.get(`${mention.split("-")[0]}-${row}`);
  mark(pieces, "pointed");
  mark(clusters.get(cluster) ?? [], "same");
  const heading = add(card, "div");
  add(heading, "b", words(pieces) || "\u2205");
  add(heading, "span", ["", facts.kind, number && `cluster ${number}`].filter((x, n) => x || !n).join(" · "));
  const antecedents = facts.to ?? [];
  for (const row of antecedents) {
    mark(other(row), "target");
    drawArc(pieces[0], other(row)[0]);
  }
  if (antecedents.length) {
    const names = antecedents.map((row) => words(other(row))).join(" + ");
    add(card, "div", `→ ${names} (${facts.relation}, ${facts.p.toFixed(2)})`);
  }
  if (facts.candidates) {
    const table = add(card, "table");
    for (const [row, probability] of facts.candidates) {
      addCandidate(table, words(other(row)), probability, antecedents.includes(row) ? "chosen" : "");
    }
    addCandidate(table, "no antecedent", facts.none, "none");
  }
  const box = pieces[0].getBoundingClientRect();
  card.style.left = "0";
  const left = Math.min(box.left, document.documentElement.clientWidth - card.offsetWidth - 8);
  const above = box.top - card.offsetHeight - 24;
  const fitsBelow = box.bottom + card.offsetHeight + 8 < innerHeight;
  card.style.left = `${Math.max(left, 0) + scrollX}px`;
  card.style.top = `${(fitsBelow || above < 0 ? box.bottom + 8 : above) + scrollY}px`;
}

for (const type of ["mouseover", "focusin"]) {
  document.addEventListener(type, (event) => show(event.target.closest(".mention")));
}
document.addEventListener("keydown", (event) => event.key === "Escape" && show(null));
