// A step changes little of the DOM, however long the run. Changes are counted, those of its motion too, so no clock is needed.
import { expect, test } from "./support.js";

const MOST_CHANGES = 80;

/** For each protocol: long runs, each with steps that can be taken again and again at its end. */
const RUNS = {
  hbase: [
    ["repeat 1000: put a; settle", "put a, ship rs1.1"],
    ["put a, repeat 300: crash rs1; open a rs1; confirm a, settle", "crash rs1, open a rs1, confirm a"],
  ],
  redpanda: [
    ["repeat 400: produce 1; roll; settle", "produce 1, roll, upload, sync"],
    ["repeat 2000: crash leader", "crash leader, produce 1"],
  ],
  pulsar: [
    ["connect c1, settle, repeat 300: connect c2; settle; disconnect c2; settle", "connect c2, read, disconnect c2, read"],
  ],
  vshard: [
    ["repeat 400: send rs1 rs2; crash rs1; restart rs1; settle", "send rs1 rs2, crash rs1, restart rs1, recover rs1"],
    ["repeat 200: send rs1 rs2; settle; send rs2 rs1; settle", "crash rs3, restart rs3"],
  ],
};

/** Runs in the page. Steps on in the middle of the run, then takes steps at its end. Returns each one's changes. */
async function countChanges(scope, moves) {
  let changes = 0;
  const observer = new MutationObserver((records) => (changes += records.length));
  observer.observe(scope.shadowRoot, { subtree: true, childList: true, attributes: true, characterData: true });
  const count = async (act) => {
    changes = 0;
    act();
    // A render may be put off, in whole or in part. It is over at the first frame after it that changes nothing.
    for (let before = -1; before < changes || changes === 0; ) {
      before = changes;
      await new Promise((next) => requestAnimationFrame(() => setTimeout(next)));
    }
    return changes;
  };
  const counts = [];
  const stepOn = () => scope.seek(scope.position + 1);
  await count(() => scope.seek(scope.length >> 1));
  await count(stepOn);
  for (let step = 0; step < 5; step++) counts.push([`on to ${scope.position + 1}`, await count(stepOn)]);
  await count(() => scope.seek(scope.length - 1));
  await count(stepOn);
  for (const move of moves) {
    const take = () => {
      if (!scope.step(move).applied) throw new Error(`${move} was skipped`);
    };
    counts.push([move, await count(take)]);
  }
  observer.disconnect();
  return counts;
}

for (const [protocol, runs] of Object.entries(RUNS)) {
  test(`${protocol}: a step makes at most ${MOST_CHANGES} changes, in Play and in Compare`, async ({ site }) => {
    test.slow();
    await site.open(`#/${protocol}`);
    for (const view of ["Reason", "Sequence", "Chart", "Compare"]) {
      await site.press(view);
      for (const [steps, moves] of runs) {
        await site.element.evaluate((scope, scenario) => scope.load(scenario), { protocol, steps: steps.split(", ") });
        const counts = await site.element.evaluate(countChanges, moves.split(", "));
        expect.soft(counts.filter(([, changes]) => changes > MOST_CHANGES), `${view}: ${steps}`).toEqual([]);
      }
    }
  });
}
