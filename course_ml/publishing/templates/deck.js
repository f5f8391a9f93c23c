const main = document.querySelector("main");
const slides = main.children;
const SLIGHT = 0.85; // shrinking a slide this much is better than starting another
let current = 0;

// The scale at which a slide's pieces fit under its heading.
function fit(slide) {
  const pieces = slide.lastElementChild;
  const room = slide.clientHeight - pieces.offsetTop - 20;
  return Math.min(1, room / pieces.scrollHeight, pieces.clientWidth / pieces.scrollWidth);
}

// Keep the pieces that fit, and move the rest to a new slide under the same heading.
function carryOver(slide) {
  const pieces = slide.lastElementChild;
  const rest = [...pieces.children];
  pieces.replaceChildren();
  const next = slide.cloneNode(true);
  while (rest.length) {
    const stays = !pieces.children.length || rest[0].matches(".pinned");
    pieces.append(rest[0]);
    if (!stays && fit(slide) < SLIGHT) break;
    rest.shift();
  }
  next.lastElementChild.append(...rest);
  rest[0]?.classList.add("shown"); // a slide never starts empty
  if (rest.length) slide.after(next);
  pieces.style.transform = `scale(${fit(slide)})`;
}

function show(number) {
  slides[current].classList.remove("current");
  current = Math.max(0, Math.min(slides.length - 1, number));
  slides[current].classList.add("current");
  document.querySelector("output").value = `${current + 1} / ${slides.length}`;
  history.replaceState(null, "", `#${current + 1}`);
}

function on() {
  const waiting = slides[current].querySelector(".fragment:not(.shown)");
  waiting ? waiting.classList.add("shown") : show(current + 1);
}

const back = () => show(current - 1);
const follow = () => show((parseInt(location.hash.slice(1)) || 1) - 1);
const KEYS = {
  ArrowRight: on, ArrowDown: on, PageDown: on, " ": on,
  ArrowLeft: back, ArrowUp: back, PageUp: back,
  Home: () => show(0),
  End: () => show(Infinity),
  f: () => document.documentElement.requestFullscreen(),
};

function scale() {
  main.style.transform = `scale(${Math.min(innerWidth / 1280, (innerHeight - 40) / 720)})`;
}

addEventListener("keydown", (event) => {
  const pressesButton = event.key === " " && event.target.matches("button");
  if (!KEYS[event.key] || event.altKey || event.ctrlKey || event.metaKey || pressesButton) return;
  event.preventDefault();
  KEYS[event.key]();
});
addEventListener("resize", scale);
addEventListener("hashchange", follow);
addEventListener("load", () => {
  for (const details of main.querySelectorAll("details")) details.open = true;
  for (const block of main.querySelectorAll("[tabindex]")) block.removeAttribute("tabindex");
  for (const slide of slides) carryOver(slide); // a live list, which takes in the new slides
  scale();
  follow();
});
document.querySelector("#on").onclick = on;
document.querySelector("#back").onclick = back;
