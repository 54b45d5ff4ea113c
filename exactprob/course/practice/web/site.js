// The page as a whole: which problem it shows, and clearing what is stored.
const problems = [...document.querySelectorAll(".problem")].map(
  (article, place) => new Problem(article, settings.problems[place]),
);
// What the address without a # means during this visit, so that the back button can return to it.
const firstShown = progress.get("page").id;

function showProblem() {
  const wanted = location.hash.slice(1) || firstShown;
  const current = problems.find(({ article }) => article.id === wanted) ?? problems[0];
  for (const problem of problems) {
    problem.article.hidden = problem !== current;
    problem.link?.setAttribute("aria-current", problem === current ? "page" : "false");
    problem.showScore();
  }
  current.link?.closest("ol").scrollTo({ left: current.link.offsetLeft - 40 });
  current.open();
  return current;
}

addEventListener("hashchange", () => {
  const current = showProblem();
  progress.change("page", { id: current.article.id });
  current.focus();
});
addEventListener("submit", (event) => event.preventDefault());
addEventListener("storage", () => problems.forEach((problem) => problem.showScore()));
document.getElementById("clear").addEventListener("click", ({ target }) => {
  if (!confirm(words(target, "really_clear"))) return;
  for (const problem of problems) problem.reset();
  progress.clear();
  showProblem();
});

document.documentElement.classList.add("scripted");
if (!isServed) notify("from_file");
showProblem();
