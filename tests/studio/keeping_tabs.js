// Three tabs add lines to one bot at random, while saves fail, answers go astray and tabs are closed.
// Resolves to the lines that are then neither in the bot nor in a version that was set aside.
async (seed) => {
  const { Project } = await import("./keeping/project.js");
  const { browserShelf } = await import("./static/shelf.js");
  const below = (count) => {
    seed = (seed * 48271) % 2147483647;
    return seed % count;
  };
  const paths = ["a.rules", "b.rules"];
  const start = Array.from({ length: 12 }, (_, at) => `start ${at}`).join("\n");
  const folder = await browserShelf.create("tabs", new Map(paths.map((path) => [path, start])));
  let [isCalm, conflicts] = [true, 0];

  async function openTab() {
    const closing = new AbortController();
    const unreliable =
      (name) =>
      async (...given) => {
        const fate = isCalm ? 2 : below(8);
        if (closing.signal.aborted || fate === 0) throw new Error("It was not sent.");
        const answer = await browserShelf[name](...given);
        if (closing.signal.aborted || fate === 1) throw new Error("It was not answered.");
        return answer;
      };
    const shelf = { ...browserShelf, save: unreliable("save"), look: unreliable("look") };
    const project = await Project.open(shelf, folder, closing.signal, null).catch(() => null);
    return project ? { project, closing } : openTab();
  }

  async function chooseAtRandom({ keeper }) {
    for (const path of [...keeper.conflicts.keys()]) {
      await keeper.choose(path, below(2) === 0, [keeper.held.get(path), keeper.shelved(path)]);
      conflicts += 1;
    }
  }

  const tabs = [await openTab(), await openTab(), await openTab()];
  const typed = [];
  isCalm = false;
  for (let turn = 0; turn < 150; turn++) {
    const [at, path, deed] = [below(3), paths[below(2)], below(20)];
    const { project, closing } = tabs[at];
    if (deed < 9) {
      typed.push(`line ${turn}`);
      const lines = project.text(path).split("\n");
      const text = lines.toSpliced(below(lines.length), 0, typed.at(-1)).join("\n");
      project.change([[path, text]], { label: deed ? "" : "A step" });
    } else if (deed < 13) project.keeper.sync({ looks: deed === 9 });
    else if (deed < 17) await project.keeper.sync({ looks: deed === 13 });
    else if (deed < 19) await chooseAtRandom(project);
    else {
      closing.abort();
      tabs[at] = await openTab();
    }
  }

  isCalm = true;
  while (Object.keys(localStorage).some((key) => key.includes("unsaved") && key.includes(folder))) {
    for (const { project } of tabs) {
      await project.keeper.sync({ looks: true });
      await chooseAtRandom(project);
    }
  }
  const [{ project }] = tabs;
  const steps = await project.steps();
  const kept = [...(await browserShelf.read(folder)).values()];
  for (const step of steps.filter(({ mark }) => mark === "aside"))
    for (const { content } of (await project.versionsAt(step)).values()) kept.push(content);
  for (const { closing } of tabs) closing.abort();
  const lines = new Set(kept.join("\n").split("\n"));
  return { lost: typed.filter((line) => !lines.has(line)), conflicts };
};
