// Without this script, and in print, every step shows.
for (const solution of document.querySelectorAll(".solution")) {
  const controls = solution.querySelector(".controls");
  const isInUse = (step) => {
    const layout = step.closest(".wide, .narrow");
    return !layout || getComputedStyle(layout).display !== "none";
  };
  let shown = 0;
  const unfold = (count) => {
    const steps = [...solution.querySelectorAll(".step")].filter(isInUse);
    shown = count < steps.length ? count : Infinity;
    steps.forEach((step, index) => step.classList.toggle("folded", index >= shown));
    controls.hidden = shown === Infinity;
  };
  controls.querySelector(".next").addEventListener("click", () => unfold(shown + 1));
  controls.querySelector(".all").addEventListener("click", () => unfold(Infinity));
  addEventListener("resize", () => unfold(shown));
  unfold(0);
}
