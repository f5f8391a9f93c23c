// Shows an explorer's frames, and reports the pointer as fractions of the picture.
function render({ model, el }) {
  const add = (tag, className) => el.appendChild(Object.assign(document.createElement(tag), { className }));
  const problem = add("div", "course-ml-problem");
  const image = add("img", "course-ml-frame");
  const caption = add("div", "course-ml-caption");
  problem.setAttribute("role", "status");
  caption.setAttribute("aria-live", "polite");
  Object.assign(image, { alt: model.get("alt"), width: model.get("width"), draggable: false });
  image.classList.toggle("course-ml-draggable", model.get("draggable"));

  function show() {
    const before = image.src;
    image.src = URL.createObjectURL(new Blob([model.get("frame")], { type: "image/jpeg" }));
    URL.revokeObjectURL(before);
  }
  function write() {
    problem.textContent = model.get("problem");
    caption.textContent = model.get("caption");
  }

  // One move is in flight at a time, and only the newest waits, so the kernel never falls behind.
  let pressed = false, inFlight = 0, waiting = null;
  function send(message) {
    inFlight += 1;
    waiting = null;
    model.send(message);
  }
  function report(kind, event) {
    const box = image.getBoundingClientRect();
    const x = (event.clientX - box.left) / box.width;
    const message = { kind, x, y: (box.bottom - event.clientY) / box.height };
    if (kind === "move" && inFlight > 0) waiting = message;
    else send(message);
  }
  model.on("msg:custom", () => {
    inFlight = Math.max(0, inFlight - 1);
    if (waiting && inFlight === 0) send(waiting);
  });
  if (model.get("draggable")) {
    image.onpointerdown = (event) => {
      if (event.button !== 0) return;
      pressed = true;
      image.setPointerCapture(event.pointerId);
      report("press", event);
    };
    image.onpointermove = (event) => pressed && report("move", event);
    image.onpointerup = (event) => pressed && report("release", event);
    image.onlostpointercapture = () => (pressed = false);
  }

  model.on("change:frame", show);
  model.on("change:caption", write);
  model.on("change:problem", write);
  show();
  write();
  if (devicePixelRatio > 1.2) send({ kind: "sharpen" });
}

export default { render };
