// An explorer in the page: controls, a picture and a caption. `connect` comes from live.js.
const PLAY = 600; // milliseconds a step
const SMALLEST = 0.8; // of its full size: below this, a panel moves to the next row or scrolls
const CHUNK = 1_500_000; // bytes of a file in one message; Jupyter refuses any over 10 MiB

// Each kind of control builds itself in `box`, and returns a function that shows a state.
const CONTROLS = {
  slider(box, send) {
    const input = labelled(box, "input", { type: "range", min: 0 });
    const readout = element(box, "span", { className: "course-ml-readout", ariaHidden: "true" });
    let texts = [];
    const write = (text) => (readout.textContent = input.ariaValueText = text);
    input.oninput = () => {
      write(texts[input.value]);
      send(Number(input.value));
    };
    return (state) => {
      texts = state.texts;
      Object.assign(input, { max: texts.length - 1, value: state.position });
      readout.style.minWidth = `${Math.max(2, ...texts.map((text) => text.length))}ch`;
      write(texts[state.position]);
    };
  },

  steps(box, send, line) {
    const [play, back, next] = ["Play", "Back", "Next"].map((textContent) =>
      element(box, "button", { type: "button", textContent }));
    const show = CONTROLS.slider(box, send), input = box.querySelector("input");
    const atEnd = () => input.value === input.max;
    let timer = null;
    function go(step) {
      input.value = step;
      input.oninput();
    }
    function stop() {
      clearInterval(timer);
      timer = null;
      play.textContent = "Play";
    }
    function tick() {
      if (line.isCutOff() || play.matches(":disabled")) return stop();
      if (!line.isBusy()) go(Number(input.value) + 1);
      if (atEnd()) stop();
    }
    play.onclick = () => {
      if (timer) return stop();
      go(atEnd() ? 0 : Number(input.value) + 1);
      play.textContent = "Stop";
      timer = setInterval(tick, PLAY);
    };
    back.onclick = () => (stop(), go(Number(input.value) - 1));
    next.onclick = () => (stop(), go(Number(input.value) + 1));
    input.addEventListener("input", stop);
    return show;
  },

  choice(box, send) {
    const select = labelled(box, "select");
    select.onchange = () => send(select.selectedIndex);
    return ({ texts, position }) => {
      const shown = [...select.options].map((option) => option.textContent);
      if (JSON.stringify(shown) !== JSON.stringify(texts))
        select.replaceChildren(...texts.map((text) => new Option(text)));
      if (select.selectedIndex !== position) select.selectedIndex = position;
    };
  },

  switch(box, send) {
    const input = labelled(box, "input", { type: "checkbox" });
    input.onchange = () => send(input.checked);
    return ({ on }) => (input.checked = on);
  },

  file(box, send) {
    const input = element(box, "input", { type: "file", hidden: true });
    const button = element(box, "button", { type: "button", onclick: () => input.click() });
    const progress = element(box, "span");
    let most = 0, newest = null;
    input.onchange = async () => {
      const file = (newest = input.files[0]);
      if (!file) return;
      const end = file.size > most ? 0 : file.size; // of too large a file, send only the size
      try {
        for (let start = 0; newest === file && (start === 0 || start < end); start += CHUNK) {
          progress.textContent = `${Math.round((100 * start) / (end || 1))}%`;
          const part = await base64(file.slice(start, Math.min(start + CHUNK, end)));
          if (newest !== file) return;
          await send({ name: file.name, size: file.size, start, part, last: start + CHUNK >= end });
        }
        progress.textContent = "";
      } catch (error) {
        progress.textContent = `${file.name} cannot be read: ${error.message}`;
      }
      if (newest === file) input.value = ""; // so that the same file can be chosen again
    };
    return (state) => {
      [button.textContent, input.accept, most] = [state.label, state.accept, state.most];
    };
  },
};

function labelled(box, tag, properties) {
  const label = element(box, "label");
  element(label, "span", { textContent: box.dataset.label });
  return element(label, tag, { ...properties, ariaLabel: box.dataset.label });
}

function base64(blob) {
  return new Promise((done, fail) => {
    const reader = new FileReader();
    reader.onload = () => done(reader.result.split("base64,")[1] ?? "");
    reader.onerror = () => fail(reader.error);
    reader.readAsDataURL(blob);
  });
}

// Each panel is a window on the same picture, so that panels can stack on a narrow page.
function addPanels(parent, model) {
  const edges = model.get("edges"), whole = model.get("width");
  return edges.slice(1).map((right, i) => {
    const share = right - edges[i], width = share * whole;
    const panel = element(parent, "div");
    panel.style.cssText = `flex: ${width} 0 ${SMALLEST * width}px; max-width: ${width}px`;
    const image = element(panel, "img", { alt: i ? "" : model.get("alt"), draggable: false });
    image.className = i ? "course-ml-more" : "course-ml-frame";
    image.style.cssText = `width: ${100 / share}%; margin-left: ${(-100 * edges[i]) / share}%`;
    image.classList.toggle("course-ml-draggable", model.get("draggable")[i]);
    return image;
  });
}

// Reports the pointer as fractions of the whole picture.
function followPointer(image, line) {
  let pressed = false;
  function report(kind, event) {
    const box = image.getBoundingClientRect();
    const x = (event.clientX - box.left) / box.width, y = (box.bottom - event.clientY) / box.height;
    line.send({ kind, x, y }, kind === "move" ? kind : undefined);
  }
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

function render({ model, el }) {
  el.classList.add("course-ml-explorer");
  const line = connect(model, el, showControls);
  const heading = element(el, "div");
  element(heading, "strong", { textContent: model.get("title") });
  heading.append(` · Running ${model.get("whose")}.`);
  const add = (name, tag = "div") => element(el, tag, { className: `course-ml-${name}` });
  const stale = add("stale"), controls = add("controls", "fieldset"), stage = add("stage");
  const picture = add("picture"), problem = add("problem");
  const warning = add("warning"), caption = add("caption");
  stage.append(picture, problem);
  stale.role = problem.role = warning.role = "status";
  caption.ariaLive = "polite";

  const shows = model.get("controls").map(({ kind, label }, control) => {
    const box = element(controls, "fieldset");
    Object.assign(box.dataset, { kind, label });
    const topic = kind === "file" ? undefined : control;
    const send = (value) => line.send({ kind: "set", control, value }, topic);
    const show = CONTROLS[kind](box, send, line);
    return (state) => {
      box.disabled = state.disabled;
      show(state);
    };
  });
  function showControls() {
    model.get("controls").forEach((state, i) => shows[i](state));
  }

  const images = addPanels(picture, model);
  for (const image of images) if (image.matches(".course-ml-draggable")) followPointer(image, line);
  const resizes = new ResizeObserver(() => requestAnimationFrame(() =>
    picture.classList.toggle("course-ml-scrolls", picture.scrollWidth > picture.clientWidth + 8)));
  resizes.observe(picture);

  function showFrame() {
    const before = images[0].src;
    const address = URL.createObjectURL(new Blob([model.get("frame")], { type: "image/jpeg" }));
    for (const image of images) image.src = address;
    URL.revokeObjectURL(before);
  }

  function showTexts() {
    for (const [name, place] of Object.entries({ stale, problem, warning, caption }))
      if (place.textContent !== model.get(name)) place.textContent = model.get(name);
    controls.disabled = Boolean(model.get("stale"));
    el.classList.toggle("course-ml-is-stale", controls.disabled);
  }

  // While the kernel has yet to hear of a change, the page's controls are newer than its own.
  model.on("change:controls", () => line.isBusy() || showControls());
  model.on("change:frame", showFrame);
  for (const name of ["stale", "problem", "warning", "caption"]) model.on(`change:${name}`, showTexts);
  showControls();
  showFrame();
  showTexts();
  if (devicePixelRatio > 1.2) line.send({ kind: "sharpen" });
  return () => {
    line.close();
    resizes.disconnect();
    URL.revokeObjectURL(images[0].src);
  };
}

export default { render };
