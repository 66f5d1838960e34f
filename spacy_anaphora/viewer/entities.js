// The list of entities: search it, show one entity alone, and step through its mentions.
const search = document.getElementById("search");
const stepper = document.getElementById("stepper");
const entries = [...document.querySelectorAll("#entities li")];
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
let choice = null;

search.addEventListener("input", () => {
  const sought = folded(search.value).split(/\s+/);
  for (const entry of entries) {
    entry.words ??= folded([...entry.querySelectorAll("b, .type, small")].map((x) => x.textContent).join(" "));
    entry.hidden = !sought.every((word) => entry.words.includes(word));
  }
  document.getElementById("nothing").hidden = entries.some((entry) => !entry.hidden);
});

function choose(button) {
  const isAgain = button === choice?.button;
  choice?.button.setAttribute("aria-pressed", "false");
  for (const each of choice?.pieces ?? []) each.classList.remove("kept", "current");
  choice = null;
  if (button && !isAgain) {
    // The gold cluster of the same number is shown too.
    const [own, gold] = ["p", "g"].map((side) => clusters.get(side + button.dataset.entity) ?? []);
    const steps = own.filter((each) => !each.matches(".rest, .zero"));
    choice = { button, steps, pieces: [...own, ...gold], at: 0 };
    button.setAttribute("aria-pressed", "true");
    for (const each of choice.pieces) each.classList.add("kept");
  }
  document.body.classList.toggle("alone", choice !== null);
  stepper.hidden = !choice;
  step(0);
}

function step(by) {
  if (!choice) return;
  const { steps } = choice;
  steps[choice.at].classList.remove("current");
  choice.at = (choice.at + by + steps.length) % steps.length;
  steps[choice.at].classList.add("current");
  steps[choice.at].scrollIntoView({ block: "center" });
  document.getElementById("place").textContent = `${choice.at + 1} of ${steps.length}`;
}

document.getElementById("entities").addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.dataset.step) step(Number(button.dataset.step));
  else if (button) choose(button.dataset.entity ? button : null);
});
document.addEventListener("keydown", (event) => {
  if (event.target === search || event.ctrlKey || event.metaKey || event.altKey) return;
  const by = { n: 1, p: -1 }[event.key];
  if (by) step(by);
  if (event.key === "Escape") choose(null);
});
