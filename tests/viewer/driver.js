// Uses the page in the frame as a reader would, and writes down what it shows.
onload = () => {
  const view = frames[0], page = view.document, seen = {};
  const all = (query) => [...page.querySelectorAll(query)];
  const shown = (query) => all(query).filter((each) => each.checkVisibility());
  const texts = (query) => shown(query).map((each) => each.textContent);
  const fire = (target, type) => target.dispatchEvent(new Event(type, { bubbles: true }));
  const press = (key, target = page.body) => target.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const she = all(".mention").find((each) => each.textContent === "She");

  const card = () => ({
    arcs: all("#arcs path").length, targets: texts(".target"), rows: texts("#card tr"),
    card: page.getElementById("card").offsetHeight > 0,
  });
  fire(she, "mouseover"); seen.pointed = card();
  fire(page.body, "mouseover"); seen.left = card();
  fire(she, "focusin"); seen.focused = card();
  fire(all("section:nth-of-type(2) .mention")[1], "mouseover"); seen.words = texts("#card > div");
  fire(page.body, "mouseover");
  seen.bracket = view.getComputedStyle(she, "::after").content;
  seen.texts = texts(".text").slice(0, 2); seen.title = page.title; seen.images = all("img").length;

  seen.entries = shown("#lists button").map((each) => [...each.children].map((x) => x.textContent));
  const search = page.getElementById("search");
  seen.found = {};
  for (const words of ["ZOE", "person cla", "nobody", ""]) {
    search.value = words;
    fire(search, "input");
    seen.found[words] = texts("#lists b, #nothing");
  }

  const state = () => {
    const box = page.querySelector(".current")?.getBoundingClientRect();
    const marked = all(".clustered").filter((x) => view.getComputedStyle(x, "::after").content !== "none");
    return {
      place: texts("#place"), current: texts(".current"), marked: marked.length,
      inView: box ? box.top >= 0 && box.bottom <= view.innerHeight : null,
    };
  };
  const click = (label) => all("#entities button").find((x) => x.textContent.includes(label)).click();
  seen.steps = [
    () => {}, () => click("Zoë"), () => click("→"), () => press("n"), () => press("n"), () => press("p"),
    () => press("n", search), () => click("Clara"), () => click("Show all"),
    () => click("Zoë"), () => press("Escape"),
  ].map((act) => (act(), state()));
  document.getElementById("out").textContent = JSON.stringify(seen);
};
