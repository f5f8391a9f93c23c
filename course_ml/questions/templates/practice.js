const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

// Reads 0.75, 0,75, 3/4 and 75%. Anything else is NaN.
function read(typed) {
  const text = typed.trim().replaceAll("−", "-").replaceAll(",", ".");
  if (text.endsWith("%")) return read(text.slice(0, -1)) / 100;
  const [top, bottom, ...more] = text.split("/");
  if (bottom !== undefined) return more.length ? NaN : read(top) / read(bottom);
  return NUMBER.test(text) ? Number(text) : NaN;
}

// What is wrong with an answer, or "" if it is right.
function fault(blank, answer) {
  const near = (value, room) => Math.abs(answer - value) <= room;
  if (near(blank.value, blank.tolerance)) return "";
  const likely = Object.entries(blank.mistakes)
    .filter(([, value]) => near(value, Math.max(blank.tolerance, Math.abs(value) / 200)))
    .map(([mistake]) => mistake);
  if (likely.length) return `Likely mistake: ${likely.join(" Or: ")}`;
  if (near(-blank.value, blank.tolerance)) return "The sign is wrong.";
  if (near(blank.value, 4 * blank.tolerance)) return "Close. Keep more decimals along the way.";
  return "Work this step again, or open the worked solution.";
}

// Marks each step that is filled in. Only the first wrong one is diagnosed: the rest may follow from it.
function check(blanks, form) {
  let firstWrong = 0, right = 0;
  form.querySelectorAll(".blank").forEach((row, i) => {
    const typed = row.querySelector("input").value, answer = read(typed);
    let message = "";
    if (Number.isFinite(answer) && !fault(blanks[i], answer)) {
      message = "✓ Right";
      right += 1;
    } else if (Number.isFinite(answer)) {
      message = `✗ Not right. ${firstWrong ? `Correct step ${firstWrong} first.` : fault(blanks[i], answer)}`;
      firstWrong ||= i + 1;
    } else if (typed.trim()) {
      message = "✗ Type one number, such as 0.375 or 3/8.";
    }
    mark(row, message);
  });
  let summary = `${right} of ${blanks.length} steps are right so far.`;
  if (firstWrong) summary = `Step ${firstWrong} is the first that went wrong.`;
  if (right === blanks.length) summary = "Every step is right. Well done!";
  form.querySelector("[role=status]").textContent = summary;
}

function mark(row, message) {
  const output = row.querySelector("output");
  output.textContent = message;
  output.className = { "✓": "right", "✗": "wrong" }[message[0]] ?? "";
}

function show(number) {
  const { statement, solution, blanks } = problems[number];
  const form = root.querySelector(".problem");
  const rows = blanks.map(({ label }, i) => `<div class="blank"><label><span>${i + 1}. ${label}</span>
    <input type="text" autocomplete="off" spellcheck="false"></label><output></output></div>`);
  form.innerHTML = `<div class="statement">${statement}</div>
    <p>Work on paper, and keep 3 decimals or more. Press Enter to check a step.</p>${rows.join("")}
    <p><button type="button">Check</button><button type="button">New numbers</button>
    <span role="status"></span></p>
    <details><summary>Worked solution</summary><div class="solution">${solution}</div></details>`;
  const [checkButton, newButton] = form.querySelectorAll("button");
  const inputs = [...form.querySelectorAll("input")];
  inputs.forEach((input, i) => {
    const row = input.closest(".blank");
    input.oninput = () => {
      mark(row, "");
      form.querySelector("[role=status]").textContent = "";
    };
    input.onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      check(blanks, form);
      if (row.querySelector(".right")) (inputs[i + 1] ?? newButton).focus();
    };
  });
  checkButton.onclick = () => check(blanks, form);
  newButton.onclick = () => {
    if (number + 1 === problems.length) {
      form.querySelector("[role=status]").textContent = "That was the last. For more, run this cell again in the notebook.";
      return;
    }
    show(number + 1);
    form.querySelector("input").focus();
  };
}

show(0);
